package dev.hqlbook.types;

import static dev.hqlbook.types.Types.DATA;
import static dev.hqlbook.types.Types.NEVER;

import dev.hqlbook.types.Type.Function;
import dev.hqlbook.types.Type.Named;
import dev.hqlbook.types.Type.Variable;
import java.util.ArrayList;
import java.util.List;

/**
 * Decides whether one type is a subtype of another. Using a value as a supertype never converts it.
 * See {@code book/language/types.md}.
 */
final class Subtyping {
  /** Limits the unfolding of generic unions, which can grow for ever. Past it, the test fails. */
  private static final int MAX_UNFOLDINGS = 6;

  static final Subtyping PLAIN = new Subtyping(List.of());

  /**
   * The subtype tests on unions that are in progress, each as a type and its supposed supertype.
   */
  private final List<List<Type>> open;

  private Subtyping(List<List<Type>> open) {
    this.open = open;
  }

  boolean isSubtype(Type actual, Type expected) {
    if (actual.equals(expected) || actual.equals(NEVER) || expected.equals(Types.ANY)) {
      return true;
    }
    if (Trait.of(expected) != null) {
      return Instances.satisfies(actual, expected, List.of());
    }
    if (actual instanceof Variable variable) {
      return isSubtype(variable.bound(), expected) || passesAsMember(actual, expected);
    }
    if (expected.equals(Types.ORDERABLE)) {
      return isOrderable(actual);
    }
    if (expected.equals(Types.SCALAR)) {
      return List.<Type>of(Types.INT, Types.FLOAT, Types.DECIMAL, Types.STRING, Types.BOOL)
          .contains(actual);
    }
    if (expected.equals(Types.SORT_KEY)) {
      Type key = Types.withoutOption(actual);
      return key.equals(expected)
          || isSubtype(key, Types.SORTABLE)
          || isSubtype(key, Types.LIST.of(expected));
    }
    if (expected.equals(Types.SORTABLE)) {
      Type key = Types.withoutOption(actual);
      return isSubtype(key, Types.ORDERABLE) || Types.upperBound(key).equals(DATA);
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
    return isOrderedByNature(type)
        || (Instances.mayHaveOwn(type)
            && (type.is(CoreTraits.ORD.def())
                || (Trait.of(type) == null
                    && Instances.satisfies(type, CoreTraits.ORD.def().of(), List.of()))));
  }

  static boolean isOrderedByNature(Type type) {
    return type.equals(Types.INT)
        || type.equals(Types.FLOAT)
        || type.equals(Types.DECIMAL)
        || type.equals(Types.STRING)
        || type.equals(Types.BYTES)
        || Types.isTime(type)
        || Types.asSupertype(type, Types.ORDERABLE.def()) != null;
  }

  private boolean functionPasses(Function actual, Function expected) {
    if (actual.parameters().size() != expected.parameters().size()) {
      return false;
    }
    for (int i = 0; i < actual.parameters().size(); i++) {
      if (!isSubtype(expected.parameters().get(i), actual.parameters().get(i))) {
        return false;
      }
    }
    return isSubtype(actual.result(), expected.result());
  }

  private boolean namedPasses(Named actual, Named expected) {
    Named seen = Types.asSupertype(actual, expected.def());
    if (seen == null) {
      return expected.equals(DATA) && isData(actual);
    }
    return argumentsFit(seen, expected);
  }

  /** Compares the arguments of two uses of one definition. */
  boolean argumentsFit(Named seen, Named expected) {
    for (int i = 0; i < seen.arguments().size(); i++) {
      Type have = seen.argument(i);
      Type want = expected.argument(i);
      // A map with keys of Never is empty, so it is a subtype for any key type.
      boolean emptyMap = have.equals(NEVER) && seen.def().descendsFrom(Types.MAP);
      boolean exact = expected.def().isInvariant(i) && !emptyMap;
      if (exact ? !have.equals(want) : !isSubtype(have, want)) {
        return false;
      }
    }
    return true;
  }

  /** Whether a type is Data by its structure: a Seq of Data, or a map from String to Data. */
  private boolean isData(Named type) {
    return isSubtype(type, Types.SEQ.of(DATA)) || isSubtype(type, Types.MAP.of(Types.STRING, DATA));
  }

  private boolean passesAsMember(Type actual, Type expected) {
    if (expected instanceof Named union) {
      for (Type member : union.def().members()) {
        if (isSubtype(actual, union.specialize(member))) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean everyMemberPasses(Named union, Type expected) {
    // A union is not a subtype of Orderable or of a container: its members share no form.
    if (union.def().members().isEmpty()
        || !(expected instanceof Named wanted)
        || (wanted.def().form() == TypeDef.Form.BUILT_IN && !wanted.equals(DATA))) {
      return false;
    }
    // The union of a trait may gain members, so it is not taken for its only one.
    if (union.def().trait() != null && union.def().members().contains(expected)) {
      return false;
    }
    // A member such as List<U> inside U asks the same question again. Values are finite, so it is
    // enough that the other members pass.
    List<Type> question = List.of(union, expected);
    if (open.contains(question)) {
      return true;
    }
    if (open.stream().filter(q -> q.get(0).is(union.def()) && !q.contains(union)).count()
        >= MAX_UNFOLDINGS) {
      return false;
    }
    List<List<Type>> deeper = new ArrayList<>(open);
    deeper.add(question);
    for (Type member : union.def().members()) {
      if (!new Subtyping(deeper).isSubtype(union.specialize(member), expected)) {
        return false;
      }
    }
    union.def().assumeOfMembers(expected);
    return true;
  }
}
