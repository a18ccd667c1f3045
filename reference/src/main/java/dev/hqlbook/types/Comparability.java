package dev.hqlbook.types;

import static dev.hqlbook.types.Types.DATA;
import static dev.hqlbook.types.Types.NEVER;

import dev.hqlbook.types.Type.Named;

/** Which pairs of types {@code ==} and {@code <} accept. Both see through Option. */
public final class Comparability {
  private Comparability() {}

  /** Whether a value of one type can equal a value of the other. */
  public static boolean canEqual(Type first, Type second) {
    Type a = Types.withoutOption(first);
    Type b = Types.withoutOption(second);
    if (a.equals(NEVER) || b.equals(NEVER)) {
      return true;
    }
    if (hasNoEquality(a) || hasNoEquality(b)) {
      return false;
    }
    if (isData(a) || isData(b) || a.passesAs(b) || b.passesAs(a) || areExactNumbers(a, b)) {
      return true;
    }
    for (TypeDef container : new TypeDef[] {Types.SEQ, Types.SET, Types.MAP, Types.RESULT}) {
      Named left = Types.view(a, container);
      Named right = Types.view(b, container);
      if (left != null && right != null) {
        return canEqual(left.argument(0), right.argument(0)) && canEqual(last(left), last(right));
      }
    }
    return CommonType.ofRelated(a, b) != null;
  }

  /** Whether {@code <} accepts the two. Data is accepted, and may still fail when run. */
  public static boolean canOrder(Type first, Type second) {
    if (!first.passesAs(Types.SORT_KEY) || !second.passesAs(Types.SORT_KEY)) {
      return false;
    }
    Type a = Types.withoutOption(first);
    Type b = Types.withoutOption(second);
    return isData(a) || isData(b) || a.passesAs(b) || b.passesAs(a) || areExactNumbers(a, b);
  }

  /** Whether values of the type hold a function or a stream, which cannot be compared or stored. */
  public static boolean hasNoEquality(Type type) {
    return type.mentions(part -> part instanceof Type.Function || Types.isLive(part));
  }

  private static boolean isData(Type type) {
    return Types.upperBound(type).equals(DATA);
  }

  private static boolean areExactNumbers(Type a, Type b) {
    return (a.passesAs(Types.INT) || a.passesAs(Types.DECIMAL))
        && (b.passesAs(Types.INT) || b.passesAs(Types.DECIMAL));
  }

  /** The second argument of a map or a Result; for a collection, nothing more to compare. */
  private static Type last(Named container) {
    return container.arguments().size() > 1 ? container.argument(1) : NEVER;
  }
}
