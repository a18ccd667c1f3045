package dev.hqlbook.value;

import dev.hqlbook.value.text.NumberText;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * An exact decimal number. It keeps its scale, so {@code 2.50} prints as written. See {@code
 * book/language/numbers.md}.
 */
public final class DecimalValue implements Scalar {
  // Most numbers that are read are short and only written out again. They need no BigDecimal.
  private final @Nullable BigDecimal value;
  private final long digits;
  private final int scale;

  public DecimalValue(BigDecimal value) {
    this.value = value;
    this.digits = 0;
    this.scale = value.scale();
  }

  /** The number {@code digits} with the point moved {@code scale} places to the left. */
  public DecimalValue(long digits, int scale) {
    this.value = null;
    this.digits = digits;
    this.scale = scale;
  }

  /** The Decimal that {@code text} spells between any whitespace, or null. */
  public static @Nullable DecimalValue parse(String text) {
    String digits = text.strip();
    return NumberText.isNumber(digits) ? inRange(new BigDecimal(digits)) : null;
  }

  /** {@code exact} as a Decimal with no negative scale, or null if it is out of range. */
  public static @Nullable DecimalValue inRange(BigDecimal exact) {
    if (exact.scale() < -NumberText.MAX_SCALE || exact.scale() > NumberText.MAX_SCALE) {
      return null;
    }
    BigDecimal plain = exact.scale() < 0 ? exact.setScale(0) : exact;
    boolean fits =
        plain.precision() < 100 || plain.unscaledValue().bitLength() < NumberText.MAX_BITS;
    return fits ? new DecimalValue(plain) : null;
  }

  public BigDecimal value() {
    return value != null ? value : BigDecimal.valueOf(digits, scale);
  }

  @Override
  public String text() {
    if (value != null || scale <= 0) {
      return value().toPlainString();
    }
    StringBuilder text = new StringBuilder(24).append(digits);
    int start = digits < 0 ? 1 : 0;
    while (text.length() - start <= scale) {
      text.insert(start, '0');
    }
    return text.insert(text.length() - scale, '.').toString();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DecimalValue that && value().equals(that.value());
  }

  @Override
  public int hashCode() {
    return value().hashCode();
  }

  @Override
  public String toString() {
    return text();
  }

  @Override
  public Kind scalarKind() {
    return Kind.DECIMAL;
  }
}
