package dev.hqlbook.value.operator;

import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Opaque;
import dev.hqlbook.value.Order;

/** The result of {@code compare}. See {@code book/language/ordering.md}. */
public enum Ordering implements Opaque, Order.Outcome {
  LESS("Less"),
  EQUAL("Equal"),
  GREATER("Greater");

  private final String shown;

  Ordering(String shown) {
    this.shown = shown;
  }

  /** From the result of a Java comparison. */
  public static Ordering of(int comparison) {
    return comparison < 0 ? LESS : comparison > 0 ? GREATER : EQUAL;
  }

  @Override
  public int sign() {
    return compareTo(EQUAL);
  }

  @Override
  public boolean isOf(Type type) {
    return type.equals(Types.ORDERING);
  }

  @Override
  public String show() {
    return shown;
  }
}
