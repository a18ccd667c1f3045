package dev.hqlbook.types;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Span;
import java.util.List;

/** Builds the type errors that several parts of the checker report. */
public final class TypeErrors {
  /** The help for an operator on a date or a time. */
  public static final String TIME_ARITHMETIC =
      "for times, write `a.days_since(b)`, `a.since(b)`, `a.add_days(n)` or `a.plus(duration)`";

  private TypeErrors() {}

  public static Failure mismatch(String message, Span span) {
    return new Failure(Kind.TYPE_MISMATCH, message, span);
  }

  /** The message for an operation that would have to read a stream to its end. */
  public static Failure needsFinite(String name, Type stream, Span span) {
    return mismatch(
        "`%s` needs a finite input, and %s may not end; ".formatted(name, stream)
            + "bound it first with `take(n)`, or batch it with `collect(n)`",
        span);
  }

  public static String count(int count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  public static void requireCount(String name, int declared, int written, Span span) {
    if (declared != written) {
      String takes = count(declared, "type argument");
      throw mismatch("`%s` takes %s, not %d".formatted(name, takes, written), span);
    }
  }

  public static Failure outOfBounds(String name, Type.Variable variable, Type actual, Span span) {
    Trait trait = Trait.of(variable.bound());
    if (trait != null) {
      return unsatisfied(name, variable, trait, actual, span);
    }
    Type bound = Types.nameable(variable.bound());
    return mismatch(
        "`%s` needs %s : %s, and %s is %s here".formatted(name, variable, bound, variable, actual),
        span);
  }

  private static Failure unsatisfied(
      String name, Type.Variable variable, Trait trait, Type actual, Span span) {
    String needs =
        "`%s` needs %s : %s, and %s ".formatted(name, variable, variable.bound(), actual);
    List<Instances.Instance> all = Instances.of(trait, actual);
    Instances.Instance one = Instances.forBound(trait, actual, List.of());
    String reason;
    if (all.isEmpty()) {
      reason = "does not implement `" + trait + "`";
    } else if (one == null) {
      reason = "implements `" + trait + "` at several arguments";
    } else if (!trait.converts(one.self(), actual, false)) {
      reason = "implements `" + trait + "` only as " + one.self();
    } else {
      reason = "implements `" + one.bound() + "`";
    }
    return new Failure(Kind.UNSATISFIED_BOUND, needs + reason, span);
  }
}
