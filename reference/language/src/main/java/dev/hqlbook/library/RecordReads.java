package dev.hqlbook.library;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.Fault;
import dev.hqlbook.value.convert.TypedReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Implements {@code data | Tag}, which converts Data to a declared record. It has no name, so the
 * catalog does not list it. See {@code book/language/records.md}.
 */
public final class RecordReads {
  private static final Family FAMILY = new Family("Reading records");

  public static final Builtin ONE =
      FAMILY.function(
          "read<R>(data: Data, type: Type<R>): R",
          "Reads Data as a record.",
          call -> reader(call, call.site().result()).apply(call.value(0)));

  public static final Builtin EACH =
      FAMILY
          .stage(
              "read<R>(data: Stream<Data>, type: Type<R>): Stream<R>",
              "Reads each element as a record.",
              call -> {
                UnaryOperator<Value> reader = reader(call, call.site().result().parts().get(0));
                return next -> value -> next.accept(reader.apply(value));
              })
          .is(Builtin.Trait.MAY_MERGE);

  private RecordReads() {}

  private static UnaryOperator<Value> reader(Call call, Type wanted) {

    boolean optional = wanted.is(Types.OPTION);
    TypedReader reader = (TypedReader) call.value(1);
    return value -> {
      if (optional && Some.isAbsent(value)) {
        return Empty.NONE;
      }
      List<Fault> faults = new ArrayList<>();
      Value read = reader.read(value, call.run().rules(), faults);
      if (read == null) {
        throw Fault.rejection(reader.type(), faults, call.site().span());
      }
      return optional ? new Some(read) : read;
    };
  }
}
