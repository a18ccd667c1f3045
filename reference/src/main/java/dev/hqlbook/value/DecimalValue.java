package dev.hqlbook.value;

import java.math.BigDecimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An exact decimal number. It keeps its scale, so {@code 2.50} prints as written. */
public final class DecimalValue implements Value {
  // One of the two is always there. Most numbers that are read are only written out again.
  private @Nullable BigDecimal value;
  private @Nullable String text;

  public DecimalValue(BigDecimal value) {
    this.value = value;
  }

  private DecimalValue(String text) {
    this.text = text;
  }

  /** The Decimal that prints as exactly {@code text}, which is converted only on use. */
  public static DecimalValue printedAs(String text) {
    return new DecimalValue(text);
  }

  public BigDecimal value() {
    BigDecimal exact = value;
    if (exact == null) {
      exact = new BigDecimal(Objects.requireNonNull(text));
      value = exact;
    }
    return exact;
  }

  /** Its plain digits. */
  public String text() {
    return text != null ? text : value().toPlainString();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DecimalValue that && text().equals(that.text());
  }

  @Override
  public int hashCode() {
    return text().hashCode();
  }

  @Override
  public String toString() {
    return text();
  }
}
