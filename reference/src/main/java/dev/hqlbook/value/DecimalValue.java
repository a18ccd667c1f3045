package dev.hqlbook.value;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** An exact decimal number. It keeps its scale, so {@code 2.50} prints as written. */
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
