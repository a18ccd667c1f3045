package dev.hqlbook.types;

import static dev.hqlbook.types.Types.DATA;
import static dev.hqlbook.types.Types.NEVER;

import dev.hqlbook.types.Type.Function;
import dev.hqlbook.types.Type.Named;
import dev.hqlbook.types.Type.Variable;

/** Which type passes as which. Passing never converts a value. */
final class Subtyping {
  private Subtyping() {}

  static boolean passes(Type actual, Type expected) {
    if (actual.equals(expected) || actual.equals(NEVER) || expected.equals(Types.ANY)) {
      return true;
    }
    if (actual instanceof Variable variable) {
      return passes(variable.bound(), expected) || passesAsMember(actual, expected);
    }
    if (expected.equals(Types.ORDERABLE)) {
      return isOrderable(actual);
    }
    if (expected.equals(Types.SORT_KEY)) {
      Type key = Types.withoutOption(actual);
      return passes(key, Types.ORDERABLE) || Types.upperBound(key).equals(DATA);
    }
    if (actual instanceof Function function) {
      return expected instanceof Function wanted
          ? functionPasses(function, wanted)
          : passesAsMember(actual, expected);
    }
    Named named = (Named) actual;
    return (expected instanceof Named wanted && namedPasses(named, wanted))
        || passesAsMember(actual, expected)
        || everyMemberPasses(named, expected);
  }

  private static boolean isOrderable(Type type) {
    return type.equals(Types.INT)
        || type.equals(Types.FLOAT)
        || type.equals(Types.DECIMAL)
        || type.equals(Types.STRING)
        || Types.view(type, Types.ORDERABLE.def()) != null;
  }

  private static boolean functionPasses(Function actual, Function expected) {
    if (actual.parameters().size() != expected.parameters().size()) {
      return false;
    }
    for (int i = 0; i < actual.parameters().size(); i++) {
      if (!passes(expected.parameters().get(i), actual.parameters().get(i))) {
        return false;
      }
    }
    return passes(actual.result(), expected.result());
  }

  private static boolean namedPasses(Named actual, Named expected) {
    Named seen = Types.view(actual, expected.def());
    if (seen == null) {
      return expected.equals(DATA) && isData(actual);
    }
    for (int i = 0; i < seen.arguments().size(); i++) {
      Type have = seen.argument(i);
      Type want = expected.argument(i);
      // A map with keys of Never is empty, so it passes with any keys.
      boolean emptyMap = have.equals(NEVER) && seen.def().descendsFrom(Types.MAP);
      boolean exact = expected.def().isInvariant(i) && !emptyMap;
      if (exact ? !have.equals(want) : !passes(have, want)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Beside scalars and open records, which declare it, Data is a Seq or a String-keyed map of it.
   */
  private static boolean isData(Named type) {
    return passes(type, Types.SEQ.of(DATA)) || passes(type, Types.MAP.of(Types.STRING, DATA));
  }

  private static boolean passesAsMember(Type actual, Type expected) {
    if (expected instanceof Named union) {
      for (Type member : union.def().members()) {
        if (passes(actual, union.specialize(member))) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean everyMemberPasses(Named union, Type expected) {
    // A union is no Orderable, no container and so on: its members would need a common form.
    if (union.def().form() != TypeDef.Form.UNION
        || !(expected instanceof Named wanted)
        || (wanted.def().form() == TypeDef.Form.BUILT_IN && !wanted.equals(DATA))) {
      return false;
    }
    for (Type member : union.def().members()) {
      Type type = union.specialize(member);
      // A member such as List<U> inside U itself would ask this question again without end.
      if (type.mentions(part -> part.is(union.def())) || !passes(type, expected)) {
        return false;
      }
    }
    return true;
  }
}
