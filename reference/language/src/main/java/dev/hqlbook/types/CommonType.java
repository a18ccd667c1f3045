package dev.hqlbook.types;

import static dev.hqlbook.types.Types.DATA;
import static dev.hqlbook.types.Types.NEVER;

import dev.hqlbook.types.Type.Function;
import dev.hqlbook.types.Type.Named;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the common supertype of two types, as for the elements of a literal or the arms of a match.
 * See {@code book/language/types.md}.
 */
public final class CommonType {
  private final boolean orData;

  private CommonType(boolean orData) {
    this.orData = orData;
  }

  /** A shared ancestor with its arguments joined; else Data if both are Data; else null. */
  public static @Nullable Type of(Type a, Type b) {
    return new CommonType(true).join(a, b);
  }

  /** As {@link #of}, but two unrelated types do not become Data. */
  public static @Nullable Type ofRelated(Type a, Type b) {
    return new CommonType(false).join(a, b);
  }

  private @Nullable Type join(Type a, Type b) {
    if (b.isSubtypeOf(a)) {
      return a;
    }
    if (a.isSubtypeOf(b)) {
      return b;
    }
    if (a instanceof Function left && b instanceof Function right) {
      Type result = join(left.result(), right.result());
      boolean same = left.parameters().equals(right.parameters());
      return same && result != null ? new Function(left.parameters(), result) : null;
    }
    if (Types.upperBound(a) instanceof Named named) {
      for (Named ancestor : ancestors(named)) {
        Named other = Types.asSupertype(b, ancestor.def());
        Type joined = other == null || isTooWide(ancestor) ? null : joinArguments(ancestor, other);
        if (joined != null) {
          return joined;
        }
      }
    }
    return orData && a.isSubtypeOf(DATA) && b.isSubtypeOf(DATA) ? DATA : null;
  }

  private static boolean isTooWide(Named type) {
    return Trait.of(type) != null
        || type.equals(DATA)
        || type.is(Types.DATA_CONTRACT)
        || type.equals(Types.SCALAR)
        || type.equals(Types.ANY)
        || type.equals(Types.ORDERABLE);
  }

  /** The type and its supertypes, nearest first. */
  private static List<Named> ancestors(Named type) {
    List<Named> all = new ArrayList<>(List.of(type));
    for (int i = 0; i < all.size(); i++) {
      for (Named supertype : all.get(i).def().supertypes()) {
        Named ancestor = (Named) all.get(i).specialize(supertype);
        if (!all.contains(ancestor)) {
          all.add(ancestor);
        }
      }
    }
    return all;
  }

  private @Nullable Type joinArguments(Named a, Named b) {
    List<Type> arguments = new ArrayList<>();
    for (int i = 0; i < a.arguments().size(); i++) {
      Type joined =
          a.argument(i).equals(NEVER) ? b.argument(i) : join(a.argument(i), b.argument(i));
      if (joined == null || !joined.isSubtypeOf(a.def().parameters().get(i).bound())) {
        return null;
      }
      arguments.add(joined);
    }
    // An invariant type argument cannot be widened.
    Named both = new Named(a.def(), arguments);
    return a.isSubtypeOf(both) && b.isSubtypeOf(both) ? both : null;
  }
}
