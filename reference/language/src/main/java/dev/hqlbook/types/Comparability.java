package dev.hqlbook.types;

import static dev.hqlbook.types.Types.DATA;
import static dev.hqlbook.types.Types.NEVER;

import dev.hqlbook.types.Type.Named;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Decides which pairs of types {@code ==} and {@code <} accept. Both compare an Option by its
 * content. See {@code book/language/logic.md} and {@code book/language/ordering.md}.
 */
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
    if (isData(a) || isData(b) || a.isSubtypeOf(b) || b.isSubtypeOf(a) || areExactNumbers(a, b)) {
      return true;
    }
    if (Instances.mayHaveOwn(a) && Instances.share(CoreTraits.EQ, a, b)) {
      return true;
    }
    return Types.upperBound(a) instanceof Named left
        && Types.upperBound(b) instanceof Named right
        && (overlap(left, right) || overlap(right, left));
  }

  /**
   * Whether {@code b} is a kind of {@code a} that can hold equal parts, or equal a member of it.
   */
  private static boolean overlap(Named a, Named b) {
    // A List equals a Seq, and one kind of map another, but a Set never equals a List.
    Named wide = a;
    for (TypeDef kind : List.of(Types.SEQ, Types.MAP)) {
      wide = Objects.requireNonNullElse(Types.asSupertype(a, kind), wide);
    }
    Named seen = Types.asSupertype(b, wide.def());
    if (seen == null) {
      return a.def().members().stream().map(a::specialize).anyMatch(b::isSubtypeOf);
    }
    for (int i = 0; i < seen.arguments().size(); i++) {
      if (!canEqual(wide.argument(i), seen.argument(i))) {
        return false;
      }
    }
    return true;
  }

  /** Whether {@code <} accepts the two. Data is accepted, and may still fail when run. */
  public static boolean canOrder(Type first, Type second) {
    if (!first.isSubtypeOf(Types.SORTABLE) || !second.isSubtypeOf(Types.SORTABLE)) {
      return false;
    }
    Type a = Types.withoutOption(first);
    Type b = Types.withoutOption(second);
    return isData(a)
        || isData(b)
        || a.isSubtypeOf(b)
        || b.isSubtypeOf(a)
        || areExactNumbers(a, b)
        || (Instances.mayHaveOwn(a) && Instances.share(CoreTraits.ORD, a, b));
  }

  /**
   * Whether values of the type hold a function, a stream, a secret key or a window, which cannot be
   * compared or stored.
   */
  public static boolean hasNoEquality(Type type) {
    return holdsSecretKey(type)
        || type.mentions(
            part -> part instanceof Type.Function || Types.isLive(part) || part.is(Types.WINDOW));
  }

  /** Whether a secret key is part of the type, or of a field or a member at any depth. */
  public static boolean holdsSecretKey(Type type) {
    Set<TypeDef> seen = new HashSet<>();
    Deque<Type> pending = new ArrayDeque<>(List.of(type));
    while (!pending.isEmpty() && !seen.contains(Types.SECRET_KEY)) {
      Type next = pending.pop();
      pending.addAll(next.parts());
      if (next instanceof Named named && seen.add(named.def())) {
        pending.addAll(named.def().members());
        for (TypeDef.Field field : named.def().fields()) {
          pending.add(field.type());
        }
      }
    }
    return seen.contains(Types.SECRET_KEY);
  }

  private static boolean isData(Type type) {
    return Types.upperBound(type).equals(DATA);
  }

  private static boolean areExactNumbers(Type a, Type b) {
    return (a.isSubtypeOf(Types.INT) || a.isSubtypeOf(Types.DECIMAL))
        && (b.isSubtypeOf(Types.INT) || b.isSubtypeOf(Types.DECIMAL));
  }
}
