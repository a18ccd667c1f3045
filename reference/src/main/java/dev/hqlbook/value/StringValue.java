package dev.hqlbook.value;

/** A string. Its origin changes how it is read or printed, never what it equals. */
public record StringValue(String value, Origin origin) implements Value {
  /** Where a string came from. */
  public enum Origin {
    PLAIN,
    /** A CSV cell, which a typed read parses as its field's type. */
    CELL,
    /** The result of {@code format}, which prints raw as a program's result. */
    FORMATTED
  }

  /** A plain string. */
  public StringValue(String value) {
    this(value, Origin.PLAIN);
  }
}
