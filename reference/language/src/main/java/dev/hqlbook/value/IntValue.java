package dev.hqlbook.value;

import dev.hqlbook.value.text.NumberText;
import org.jspecify.annotations.Nullable;

/** A signed 64-bit integer. See {@code book/language/numbers.md}. */
public record IntValue(long value) implements Scalar {
  /** The Int that {@code text} spells between any whitespace, or null. */
  public static @Nullable IntValue parse(String text) {
    String digits = text.strip();
    try {
      return NumberText.isInteger(digits) ? new IntValue(Long.parseLong(digits)) : null;
    } catch (NumberFormatException beyond64Bits) {
      return null;
    }
  }

  @Override
  public Kind scalarKind() {
    return Kind.INT;
  }

  @Override
  public String text() {
    return Long.toString(value);
  }
}
