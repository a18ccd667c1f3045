package dev.hqlbook.check.contract;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.tree.Lift;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.convert.TypedReader;
import java.util.List;

/**
 * What is piped into a record type or {@code validate}: one value, or an Option, a collection or a
 * stream of them. See {@code book/language/records.md}.
 */
public record RecordInput(Typed value) {
  private Type held() {
    return Types.upperBound(Types.withoutOption(value.type()));
  }

  /** Whether it is a collection or a stream, or an Option of one. */
  public boolean isMany() {
    return Types.element(held()) != null;
  }

  /** The type of each value that is read. */
  public Type each() {
    Type element = Types.element(held());
    return element == null ? held() : Types.withoutOption(element);
  }

  /**
   * The call that makes a {@code result} of each value, in the shape of the input.
   *
   * @param reader a function for one value, or a stage if {@link #isMany}
   */
  public Typed read(Builtin reader, Type.Named record, Type result, Span span) {
    List<Typed> arguments =
        List.of(value, new Typed.Constant(new TypedReader(record), Types.TYPE.of(record)));
    Lift lift = Lift.overOption(value.type());
    Type element = Types.element(held());
    Type whole =
        element == null
            ? lift.result(result)
            : ((Type.Named) held()).def().of(Lift.overOption(element).result(result));
    List<Type> types = List.of(held(), arguments.get(1).type());
    Call.Site site = new Call.Site(reader.name(), span, types, List.of(span, span), whole);
    // A reader of one value is given the Option itself, so that it takes a null for `none`.
    return new Typed.BuiltinCall(
        reader, site, arguments, element == null ? Lift.NONE : lift, false);
  }
}
