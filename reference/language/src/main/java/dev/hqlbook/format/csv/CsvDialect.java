package dev.hqlbook.format.csv;

import dev.hqlbook.value.text.DatedNotation;
import dev.hqlbook.value.text.Notation;
import dev.hqlbook.value.text.Provenance;

/**
 * How a CSV text separates its rows and cells.
 *
 * @param format the options that the program states
 * @param spaced whether a space after the delimiter belongs to it
 * @param lineEnd the line end of the first line
 */
record CsvDialect(CsvFormat format, String delimiter, boolean spaced, String lineEnd) {
  /** The dialect of a new text. */
  static CsvDialect of(CsvFormat format) {
    return new CsvDialect(format, format.delimiter(), false, "\n");
  }

  /** What is written between cells. */
  String separator() {
    return spaced ? delimiter + " " : delimiter;
  }

  /** Whether a lone CR ends a row, or is part of a cell. */
  boolean returnEndsRow() {
    return lineEnd.equals("\r");
  }

  boolean hasQuotes() {
    return !Boolean.FALSE.equals(format.quoting());
  }

  boolean isTabbed() {
    return delimiter.equals("\t");
  }

  /** Whether a quote may be text or quoting, since some writers of TSV quote and some never do. */
  boolean doubtsQuotes() {
    return isTabbed() && format.quoting() == null;
  }

  Notation notation() {
    return Notation.of(delimiter, format.decimal());
  }

  /** What each cell carries: how numbers are written and, if that is stated, how dates are. */
  Provenance cellOrigin() {
    return format.dates().stated() == null
        ? notation()
        : new DatedNotation(notation(), format.dates());
  }
}
