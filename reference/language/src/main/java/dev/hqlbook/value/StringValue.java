package dev.hqlbook.value;

import dev.hqlbook.time.SavedDates;
import dev.hqlbook.value.text.DatedNotation;
import dev.hqlbook.value.text.Notation;
import dev.hqlbook.value.text.Provenance;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A string, with the {@link Provenance} that says where it came from. See {@code
 * book/language/strings.md}.
 */
public non-sealed class StringValue implements Scalar {
  /** Where a string that is no cell came from. */
  public enum Origin implements Provenance {
    PLAIN,
    /** The result of {@code format}, which prints raw as a program's result. */
    FORMATTED
  }

  /** A text with the positions of those code points that take two UTF-16 units. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Indexed(String text, int[] pairs) {}

  /** Null until the first use, then a String, or Indexed once a position is sought in it. */
  private @Nullable Object content;

  private final Provenance origin;

  /** Zero until it is asked for. */
  private int length;

  /** A plain string. */
  public StringValue(String value) {
    this(value, Origin.PLAIN);
  }

  public StringValue(String value, Provenance origin) {
    this.content = value;
    this.origin = origin;
  }

  /**
   * A plain string whose text a codec's subclass decodes on first use, in {@link #decode}. Most
   * strings that are read are only written again.
   */
  protected StringValue() {
    this.origin = Origin.PLAIN;
  }

  /** Gives the text of a string that was made without one. It never fails. */
  protected String decode() {
    throw new IllegalStateException("this string was made with its text");
  }

  public final String value() {
    Object held = content;
    if (held instanceof String text) {
      return text;
    }
    if (held instanceof Indexed indexed) {
      return indexed.text;
    }
    String text = decode();
    content = text;
    return text;
  }

  public Provenance origin() {
    return origin;
  }

  /** Whether this is a CSV cell, which may be read as a number or a Bool. */
  public boolean isCell() {
    return origin instanceof Notation || origin instanceof DatedNotation;
  }

  /** How a number in this text is spelt. */
  public Notation notation() {
    if (origin instanceof Notation notation) {
      return notation;
    }
    return origin instanceof DatedNotation dated ? dated.numbers() : Notation.UNSTATED;
  }

  /** How a date in this text is spelt. */
  public SavedDates dates() {
    return origin instanceof DatedNotation dated ? dated.dates() : SavedDates.UNSTATED;
  }

  /** The number that a cell spells, or null. */
  public @Nullable Value number() {
    return isCell() ? Cells.toNumber(value(), notation()) : null;
  }

  /** This string as a value of type String, which is never a cell. */
  public StringValue asText() {
    return isCell() ? new StringValue(value()) : this;
  }

  /** The number of code points. It is counted once, so that a loop over positions need not. */
  public int length() {
    if (length == 0) {
      length = value().codePointCount(0, value().length());
    }
    return length;
  }

  /** Where in {@link #value} a code point starts, or the end if there are too few. */
  public int offset(long position) {
    int clamped = (int) Math.min(position, length());
    if (length == value().length()) {
      return clamped;
    }
    int found = Arrays.binarySearch(pairs(), clamped);
    return clamped + (found < 0 ? -found - 1 : found);
  }

  private int[] pairs() {
    if (content instanceof Indexed indexed) {
      return indexed.pairs;
    }
    String text = value();
    int[] pairs = new int[text.length() - length()];
    for (int position = 0, count = 0; count < pairs.length; position++) {
      if (Character.isSupplementaryCodePoint(text.codePointAt(position + count))) {
        pairs[count++] = position;
      }
    }
    content = new Indexed(text, pairs);
    return pairs;
  }

  /** The code points from one position up to another. */
  public StringValue slice(long start, long end) {
    return new StringValue(value().substring(offset(Math.min(start, end)), offset(end)));
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof StringValue that
        && origin.equals(that.origin)
        && value().equals(that.value());
  }

  @Override
  public final int hashCode() {
    return value().hashCode();
  }

  @Override
  public String toString() {
    return value();
  }

  @Override
  public Kind scalarKind() {
    return Kind.STRING;
  }

  @Override
  public String text() {
    return value();
  }
}
