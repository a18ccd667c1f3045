package dev.hqlbook.format;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.value.Cursor;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** {@code Csv} and {@code Tsv}, with their options. */
public final class Csv extends Format {
  /** The separators that a header with no comma may set. */
  static final String GUESSED = ";\t|";

  private final @Nullable String delimiter;
  private final long skip;
  private final boolean header;
  private final boolean spreadsheet;
  private final boolean plainFloats;

  Csv(String name) {
    this(name, null, 0, true, false, false);
  }

  private Csv(
      String name,
      @Nullable String delimiter,
      long skip,
      boolean header,
      boolean spreadsheet,
      boolean plainFloats) {
    super(name);
    this.delimiter = delimiter;
    this.skip = skip;
    this.header = header;
    this.spreadsheet = spreadsheet;
    this.plainFloats = plainFloats;
  }

  /** States the separator, so that none is guessed. Fails on one that cannot be told from data. */
  public Csv withDelimiter(String text) {
    if (text.isEmpty() || text.contains("\"") || text.contains("\n") || text.contains("\r")) {
      throw new Failure(
          Kind.INVALID_ARGUMENT,
          "a delimiter is some text with no quote or line break, not " + Printer.quoted(text));
    }
    return new Csv(name(), text, skip, header, spreadsheet, plainFloats);
  }

  /** Passes over this many physical lines before the header. Fails if it is negative. */
  public Csv withSkip(long lines) {
    if (lines < 0) {
      throw new Failure(Kind.INVALID_ARGUMENT, "a count cannot be negative");
    }
    return new Csv(name(), delimiter, lines, header, spreadsheet, plainFloats);
  }

  /** With no header none is written, and columns are read as {@code cols0}, {@code cols1}. */
  public Csv withHeader(boolean present) {
    return new Csv(name(), delimiter, skip, present, spreadsheet, plainFloats);
  }

  /** Guards written text that a spreadsheet would run as a formula. */
  public Csv withSpreadsheet(boolean guarded) {
    return new Csv(name(), delimiter, skip, header, guarded, plainFloats);
  }

  /** Whether the first row names the columns. */
  public boolean hasHeader() {
    return header;
  }

  /** The separator for writing, and for reading unless the header sets another. */
  String delimiter() {
    return delimiter != null ? delimiter : name().equals("Tsv") ? "\t" : ",";
  }

  boolean guessesDelimiter() {
    return delimiter == null && name().equals("Csv");
  }

  /** How many physical lines come before the header. */
  public long skip() {
    return skip;
  }

  boolean guardsFormulas() {
    return spreadsheet;
  }

  boolean hasPlainFloats() {
    return plainFloats;
  }

  @Override
  public String show() {
    StringJoiner options = new StringJoiner(", ", "(", ")").setEmptyValue("");
    if (delimiter != null) {
      options.add("delimiter = " + Printer.quoted(delimiter));
    }
    if (skip > 0) {
      options.add("skip = " + skip);
    }
    if (!header) {
      options.add("header = false");
    }
    if (spreadsheet) {
      options.add("spreadsheet = true");
    }
    return name() + options;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Csv that && show().equals(that.show());
  }

  @Override
  public int hashCode() {
    return show().hashCode();
  }

  @Override
  Cursor open(Input input) {
    Utf8Input text = input.text(Utf8Input.LineEnds.LF_OR_CR);
    CsvHeader top = CsvHeader.read(this, text);
    return Blocks.decode(input, text, CsvDocuments.codec(top));
  }

  @Override
  boolean whole(Value value, Utf8Output out) {
    return CsvWriter.whole(this, value, out);
  }

  @Override
  @Nullable String omission(int count) {
    return null;
  }

  @Override
  public PieceWriter pieces(OutputStream out) {
    return pieces(out, List.of());
  }

  /**
   * A writer of rows under these columns or, if there are none, those of the first row. The header,
   * if this format has one, comes with the first row.
   */
  public PieceWriter pieces(OutputStream out, List<String> columns) {
    return new CsvPieces(this, columns, out);
  }

  /** Rows follow the header that is there, in its order and with its separator. */
  @Override
  public PieceWriter piecesAfter(Input existing, OutputStream out) throws IOException {
    try {
      CsvHeader top = CsvHeader.read(this, existing.text(Utf8Input.LineEnds.LF_OR_CR));
      return withDelimiter(top.delimiter())
          .withHeader(header && top.names().isEmpty())
          .pieces(out, top.names());
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } finally {
      existing.close();
    }
  }
}
