package dev.hqlbook.check.analysis;

import dev.hqlbook.tree.Routine;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a function, or one that it calls, reads an outer binding that is no function. An
 * Elementwise may not. See {@code book/language/operations.md}.
 */
public final class OuterReads {
  private final Set<Variable> own = new HashSet<>();
  private final Set<Variable> followed = new HashSet<>();

  private OuterReads() {}

  /** The first such read, or null. */
  public static Typed.@Nullable Read first(Typed function) {
    return new OuterReads().in(function);
  }

  private Typed.@Nullable Read in(Typed typed) {
    if (typed instanceof Typed.Read read) {
      Variable variable = read.variable().original();
      if (own.contains(variable) || !variable.isWritten()) {
        return null;
      } else if (!(Types.upperBound(variable.type()) instanceof Type.Function)) {
        return read;
      }
      Routine routine = variable.routine();
      return routine != null && followed.add(variable) ? in(routine) : null;
    }
    return typed instanceof Typed.Function function ? in(function.routine()) : in(typed.children());
  }

  private Typed.@Nullable Read in(Routine routine) {
    own.addAll(routine.slots());
    return in(TypedStatement.expressions(routine.body()));
  }

  private Typed.@Nullable Read in(List<Typed> expressions) {
    for (Typed expression : expressions) {
      Typed.Read found = in(expression);
      if (found != null) {
        return found;
      }
    }
    return null;
  }
}
