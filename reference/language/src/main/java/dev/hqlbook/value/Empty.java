package dev.hqlbook.value;

/** The three values that hold nothing. See {@code book/language/options.md}. */
public enum Empty implements Value {
  /** The Option with no content. */
  NONE,
  /** The null leaf of Data. It counts as {@code none}, but its key is present. */
  NULL,
  /** The result of a write, or of a program that ends in a declaration. */
  UNIT;

  @Override
  public ValueKind kind() {
    return this == UNIT ? ValueKind.UNIT : ValueKind.ABSENT;
  }
}
