package dev.hqlbook.check;

import static dev.hqlbook.types.TypeErrors.mismatch;

import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.syntax.Expr;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.types.CommonType;
import dev.hqlbook.types.Comparability;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.MapValue;
import dev.hqlbook.value.Mapping;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Checks list, set and record literals. See {@code book/language/collections.md} and {@code
 * book/language/data.md}.
 */
final class Literals {
  private final Context context;

  Literals(Context context) {
    this.context = context;
  }

  /**
   * The common supertype of the values so far and the next one.
   *
   * @param refusal the message when there is none, with a place for each of the two types
   */
  static Type common(Type before, Type next, Type expected, String refusal, Span span) {
    Type common = CommonType.of(before, next);
    // Two records have no common type of their own, but a union that is asked for holds both.
    if ((common == null || !common.isSubtypeOf(expected))
        && !expected.mentions(Types.ANY::equals)
        && before.isSubtypeOf(expected)
        && next.isSubtypeOf(expected)) {
      return expected;
    }
    if (common == null) {
      throw mismatch(refusal.formatted(before, next), span);
    }
    return common;
  }

  Typed collection(TypeDef container, List<Expr> written, Type expected) {
    // A union that has one collection among its members says what the elements are, too.
    List<Type> offered = new ArrayList<>();
    for (Type member : TypeTests.alternatives(Types.withoutOption(expected))) {
      Type held = Types.element(member);
      if (held != null) {
        offered.add(held);
      }
    }
    Type wanted = offered.size() == 1 ? offered.get(0) : Types.ANY;
    List<Typed> elements = new ArrayList<>();
    for (Expr expression : written) {
      elements.add(context.expressions.check(expression, wanted));
    }
    if (!written.isEmpty()) {
      elements = context.coercer.alike(elements, written.get(0).span());
    }
    Type element = Types.NEVER;
    for (int i = 0; i < elements.size(); i++) {
      Expr expression = written.get(i);
      String refusal = "collection elements %s and %s have no common type";
      element = common(element, elements.get(i).type(), wanted, refusal, expression.span());
      if (container.equals(Types.SET) && Comparability.hasNoEquality(element)) {
        throw mismatch(
            "a Set compares its elements, and " + element + " cannot be compared",
            expression.span());
      }
    }
    return new Typed.Collect(elements, container.of(element));
  }

  Typed data(Expr.DataLiteral literal, Type expected) {
    if (literal.entries().isEmpty()
        && Types.withoutOption(expected) instanceof Type.Named map
        && map.def().descendsFrom(Types.MAP)) {
      Mapping.Flavor flavor = MapValue.flavorOf(map.def());
      Type type = map.mentions(Types.ANY::equals) ? map.def().of(Types.NEVER, Types.NEVER) : map;
      return new Typed.Constant(new MapValue(flavor, MapValue.newEntries(flavor)), type);
    }
    Set<String> keys = new LinkedHashSet<>();
    List<Typed> values = new ArrayList<>();
    for (Expr.Entry entry : literal.entries()) {
      if (!keys.add(entry.key())) {
        throw mismatch("this record already has a key `" + entry.key() + "`", entry.keySpan());
      }
      values.add(stored(entry.value()));
    }
    return new Typed.DataOf(List.copyOf(keys), values, literal.span());
  }

  /**
   * Checks a value in a record literal. A list's elements need no common type, as in {@code [1,
   * none]}.
   */
  private Typed stored(Expr written) {
    if (written instanceof Expr.ListLiteral list) {
      List<Typed> elements = new ArrayList<>();
      list.elements().forEach(element -> elements.add(stored(element)));
      return new Typed.Collect(elements, Types.LIST.of(Types.DATA));
    }
    Typed value = context.expressions.check(written, Types.ANY);
    if (Comparability.hasNoEquality(value.type())) {
      throw mismatch("Data cannot hold " + value.type(), written.span());
    }
    return value;
  }
}
