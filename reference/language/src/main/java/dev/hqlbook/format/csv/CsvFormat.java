package dev.hqlbook.format.csv;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.format.DocumentWriter;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.OriginalText;
import dev.hqlbook.format.utf8.Utf8Input;
import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.time.SavedDates;
import dev.hqlbook.time.TimePattern;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The formats {@code Csv} and {@code Tsv}, with their options. See {@code book/io/formats-csv.md}.
 */
public final class CsvFormat extends Format {
  /** The separators that a header may set. */
  static final String USUAL_SEPARATORS = ",;\t|";

  /** Changed only while a format is being made. Null stands for an option that is not stated. */
  private static final class Options {
    @Nullable String delimiter;
    long skip;
    boolean header = true;
    @Nullable Boolean quoting;
    @Nullable String decimal;
    SavedDates dates = SavedDates.UNSTATED;
    boolean spreadsheet;
    boolean pad;
    List<String> columns = List.of();
  }

  private final Options options = new Options();

  public CsvFormat(String name) {
    super(name);
  }

  private CsvFormat with(Consumer<Options> change) {
    CsvFormat copy = new CsvFormat(name());
    copy.options.delimiter = options.delimiter;
    copy.options.skip = options.skip;
    copy.options.header = options.header;
    copy.options.quoting = options.quoting;
    copy.options.decimal = options.decimal;
    copy.options.dates = options.dates;
    copy.options.spreadsheet = options.spreadsheet;
    copy.options.pad = options.pad;
    copy.options.columns = options.columns;
    change.accept(copy.options);
    return copy;
  }

  /** States the separator, so that none is guessed. Fails on one that cannot be told from data. */
  @Override
  public CsvFormat withDelimiter(String text) {
    if (text.isEmpty() || text.contains("\"") || text.contains("\n") || text.contains("\r")) {
      throw new Failure(
          Kind.INVALID_ARGUMENT,
          "a delimiter is some text with no quote or line break, not " + Printer.quoted(text));
    }
    return with(changed -> changed.delimiter = text);
  }

  /** Passes over this many physical lines before the header. Fails if it is negative. */
  @Override
  public CsvFormat withSkip(long lines) {
    if (lines < 0) {
      throw new Failure(Kind.INVALID_ARGUMENT, "a count cannot be negative");
    }
    return with(changed -> changed.skip = lines);
  }

  /** With no header none is written, and columns are read as {@code cols0}, {@code cols1}. */
  @Override
  public CsvFormat withHeader(boolean present) {
    return with(changed -> changed.header = present);
  }

  /** States whether a quote at the start of a cell opens quoting, or is text. */
  public CsvFormat withQuoting(boolean quotes) {
    return with(changed -> changed.quoting = quotes);
  }

  /** States the decimal mark of numbers. Fails unless it is a point or a comma. */
  public CsvFormat withDecimal(String mark) {
    if (!mark.equals(".") && !mark.equals(",")) {
      throw new Failure(
          Kind.INVALID_ARGUMENT, "a decimal mark is \".\" or \",\", not " + Printer.quoted(mark));
    }
    return with(changed -> changed.decimal = mark);
  }

  /** States the pattern of dates, for reading and writing. */
  public CsvFormat withDates(TimePattern pattern) {
    return with(changed -> changed.dates = new SavedDates(pattern));
  }

  /** Guards written text that a spreadsheet would run as a formula. */
  public CsvFormat withSpreadsheet(boolean guarded) {
    return with(changed -> changed.spreadsheet = guarded);
  }

  /** Reads a short row with a null for each named column that it lacks. */
  public CsvFormat withPad(boolean pads) {
    return with(changed -> changed.pad = pads);
  }

  @Override
  public CsvFormat forTable(List<String> columns) {
    return with(changed -> changed.columns = columns);
  }

  @Override
  public boolean isDelimited() {
    return true;
  }

  @Override
  public boolean hasHeader() {
    return options.header;
  }

  /** How many physical lines come before the header. */
  public long skip() {
    return options.skip;
  }

  /** The separator for writing, and for reading unless the header sets another. */
  String delimiter() {
    return options.delimiter != null ? options.delimiter : name().equals("Tsv") ? "\t" : ",";
  }

  boolean statesDelimiter() {
    return options.delimiter != null;
  }

  boolean guessesDelimiter() {
    return options.delimiter == null && name().equals("Csv");
  }

  /**
   * Whether the tab separator comes only from the name {@code Tsv}, so that a header without tabs
   * is checked for another separator.
   */
  boolean doubtsTabs() {
    return options.delimiter == null
        && name().equals("Tsv")
        && options.header
        && !Boolean.FALSE.equals(options.quoting);
  }

  @Nullable Boolean quoting() {
    return options.quoting;
  }

  @Nullable String decimal() {
    return options.decimal;
  }

  SavedDates dates() {
    return options.dates;
  }

  boolean pads() {
    return options.pad;
  }

  boolean guardsFormulas() {
    return options.spreadsheet;
  }

  /** The columns of the table to be written; none if only its rows tell them. */
  List<String> columns() {
    return options.columns;
  }

  @Override
  public String show() {
    StringJoiner stated = new StringJoiner(", ", "(", ")").setEmptyValue("");
    if (options.delimiter != null) {
      stated.add("delimiter = " + Printer.quoted(options.delimiter));
    }
    if (options.skip > 0) {
      stated.add("skip = " + options.skip);
    }
    if (!options.header) {
      stated.add("header = false");
    }
    if (options.quoting != null) {
      stated.add("quoting = " + options.quoting);
    }
    if (options.decimal != null) {
      stated.add("decimal = " + Printer.quoted(options.decimal));
    }
    TimePattern dates = options.dates.stated();
    if (dates != null) {
      stated.add("dates = " + Printer.quoted(dates.text()));
    }
    if (options.spreadsheet) {
      stated.add("spreadsheet = true");
    }
    if (options.pad) {
      stated.add("pad = true");
    }
    return name() + stated;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CsvFormat that && show().equals(that.show());
  }

  @Override
  public int hashCode() {
    return show().hashCode();
  }

  @Override
  public Cursor open(FormatInput input) {
    return new CsvCheckedReader(this, input);
  }

  @Override
  public OriginalText original(Format readAs, String origin, byte[] utf8) {
    return new CsvOriginal(this, (CsvFormat) readAs, origin, utf8);
  }

  @Override
  public boolean encodeWhole(Value value, Utf8Output out) {
    return CsvWriter.whole(this, value, out);
  }

  @Override
  public @Nullable String omission(int count) {
    return null;
  }

  @Override
  public DocumentWriter writer(OutputStream out) {
    return writer(out, List.of());
  }

  /** A writer of rows under these columns or, if there are none, those of the first row. */
  @Override
  public DocumentWriter writer(OutputStream out, List<String> columns) {
    return new CsvDocumentWriter(new CsvStyle(CsvDialect.of(this)), columns, options.header, out);
  }

  /** Rows follow the header that is there, in its order, and are spelt as the rows below it are. */
  @Override
  public DocumentWriter appendingWriter(FormatInput existing, OutputStream out) throws IOException {
    try {
      Utf8Input text = existing.text(Utf8Input.LineEnds.LF_OR_CR);
      CsvHeader top = CsvHeader.read(this, text);
      return new CsvDocumentWriter(
          CsvStyle.of(top, text), top.names(), options.header && top.names().isEmpty(), out);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } finally {
      existing.close();
    }
  }

  @Override
  public int headerLength(byte[] start) {
    return CsvHeader.lengthIn(this, start);
  }
}
