package dev.hqlbook.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The code of a function or of a whole program, and the layout of its frame.
 *
 * @param name a {@code fn}'s name, or null
 * @param slots the frame's variables, parameters first
 * @param captures what a lambda copies from the frame in which it is made
 */
public record Routine(
    @Nullable String name,
    List<Variable> slots,
    List<Capture> captures,
    List<TypedStatement> body,
    boolean generator) {

  public record Capture(Variable outer, Variable inner) {}
}
