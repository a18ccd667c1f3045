package dev.hqlbook.value;

import org.jspecify.annotations.Nullable;

/**
 * An Option with content. The empty Option is {@link Empty#NONE}. See {@code
 * book/language/options.md}.
 */
public record Some(Value content) implements Value {
  /** {@code some(value)}, or {@code none} for null. */
  public static Value orNone(@Nullable Value value) {
    return value == null ? Empty.NONE : new Some(value);
  }

  /**
   * What an Option holds; null if it is {@code none}, or holds the null of Data, which is alike.
   */
  public static @Nullable Value contentOf(Value option) {
    return option instanceof Some some && some.content != Empty.NULL ? some.content : null;
  }

  /** What is inside any number of {@code some} wrappers. */
  public static Value unwrap(Value value) {
    Value inner = value;
    while (inner instanceof Some some) {
      inner = some.content;
    }
    return inner;
  }

  /** Whether the value is {@code none} or null, wrapped or not. */
  public static boolean isAbsent(Value value) {
    Value inner = unwrap(value);
    return inner == Empty.NONE || inner == Empty.NULL;
  }

  @Override
  public ValueKind kind() {
    return ValueKind.SOME;
  }
}
