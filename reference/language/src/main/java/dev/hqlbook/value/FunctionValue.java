package dev.hqlbook.value;

import dev.hqlbook.types.Type;
import org.jspecify.annotations.Nullable;

/**
 * A lambda or a declared function. The checker has proved the number and types of its arguments.
 * See {@code book/language/functions.md}.
 */
public non-sealed interface FunctionValue extends Value {
  Value call(Value argument);

  Value call(Value first, Value second);

  Value callWith(Value... arguments);

  Type.Function type();

  /** The declared name, or null for a lambda. */
  @Nullable String name();

  @Override
  default ValueKind kind() {
    return ValueKind.FUNCTION;
  }
}
