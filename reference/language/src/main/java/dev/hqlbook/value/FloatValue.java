package dev.hqlbook.value;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.hqlbook.value.text.NumberText;
import org.jspecify.annotations.Nullable;

/** A finite IEEE 754 double. See {@code book/language/numbers.md}. */
public record FloatValue(double value) implements Scalar {
  /** The finite Float that {@code text} spells between any whitespace, or null. */
  public static @Nullable FloatValue parse(String text) {
    String digits = text.strip();
    double value =
        NumberText.isNumber(digits)
            ? NumberInput.parseDouble(digits, /* useFastParser= */ true)
            : Double.NaN;
    return Double.isFinite(value) ? new FloatValue(value) : null;
  }

  @Override
  public Kind scalarKind() {
    return Kind.FLOAT;
  }

  @Override
  public String text() {
    return NumberText.of(value);
  }
}
