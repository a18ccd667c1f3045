package dev.hqlbook.value.operator;

import dev.hqlbook.value.Opaque;

/** The result of {@code compare}. See {@code book/language/ordering.md}. */
public enum Ordering implements Opaque {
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

  /** As the result of a Java comparison. */
  public int sign() {
    return compareTo(EQUAL);
  }

  @Override
  public String show() {
    return shown;
  }
}
