package dev.hqlbook.builtin;

import dev.hqlbook.types.Type;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An argument with its names resolved. A {@link TypingRule} inspects this and not the source text,
 * in which a program's own name may shadow a built-in.
 */
public sealed interface Resolved {
  /** The string that it is a literal of, or null. */
  default @Nullable String literalText() {
    return this instanceof Literal literal && literal.value() instanceof StringValue text
        ? text.value()
        : null;
  }

  record Literal(Value value) implements Resolved {}

  /** A call of a built-in in any of its forms, with an argument for each parameter. */
  record Called(String builtin, List<Resolved> arguments) implements Resolved {}

  /** An operator or a built-in passed by name as a function of two values, giving {@code type}. */
  record Combiner(String name, Type type) implements Resolved {
    /** Whether a fold with it gives the same however often an element comes. */
    public boolean ignoresRepeats() {
      return name.equals("min") || name.equals("max") || name.equals("union");
    }
  }

  /** Anything else. */
  record Unknown() implements Resolved {}
}
