package dev.hqlbook.format.csv;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.format.data.Columns;
import dev.hqlbook.format.data.HeaderNames;
import dev.hqlbook.format.json.JsonText;
import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.TimeValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.Times;
import dev.hqlbook.value.text.NumberText;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** Spells names, cells and rows under fixed columns. All CSV and TSV is written through it. */
final class CsvWriter {
  private final CsvStyle style;
  private final CsvDialect dialect;
  private final Columns columns;
  private final Utf8Output out;
  private final byte[] separator;
  private final byte[] lineEnd;
  private final boolean guards;
  private final boolean tabbed;

  /** The ASCII characters that need no quotes. */
  private final boolean[] plain = new boolean[128];

  // By column: whether the style quotes each cell, and whether it has a decimal comma.
  private final boolean[] quoted;
  private final boolean[] commas;

  /** Whether this is the first row, in which a reader looks for the separator. */
  private boolean atTop = true;

  CsvWriter(CsvStyle style, Columns columns, Utf8Output out) {
    this.style = style;
    this.dialect = style.dialect();
    this.columns = columns;
    this.out = out;
    this.separator = dialect.separator().getBytes(StandardCharsets.UTF_8);
    this.lineEnd = dialect.lineEnd().getBytes(StandardCharsets.UTF_8);
    this.guards = dialect.format().guardsFormulas();
    this.tabbed = dialect.isTabbed();
    // With no separator in the file, a reader would take any usual one for it.
    boolean mistakable =
        columns.size() == 1
            && (dialect.format().guessesDelimiter() || (!tabbed && dialect.hasQuotes()));
    String special =
        "\r\n"
            + dialect.delimiter()
            + (mistakable ? CsvFormat.USUAL_SEPARATORS : "")
            + (tabbed || !dialect.hasQuotes() ? "" : "\"\0");
    Arrays.fill(plain, true);
    special.chars().filter(unit -> unit < plain.length).forEach(unit -> plain[unit] = false);
    this.quoted = new boolean[columns.size()];
    this.commas = new boolean[columns.size()];
    for (int i = 0; i < quoted.length; i++) {
      quoted[i] = style.quotes(columns.names().name(i));
      commas[i] = style.hasDecimalComma(columns.names().name(i));
    }
  }

  /** The whole form, with no final line feed; false if it has no line. */
  static boolean whole(CsvFormat format, Value value, Utf8Output out) {
    List<DataRecord> rows = Columns.rowsOf(value);
    Columns columns = rows.isEmpty() ? new Columns(Columns.statedBy(value)) : Columns.of(rows);
    if (columns.size() == 0 || (rows.isEmpty() && !format.hasHeader())) {
      return false;
    }
    CsvWriter writer = new CsvWriter(new CsvStyle(CsvDialect.of(format)), columns, out);
    if (format.hasHeader()) {
      writer.putHeader();
    }
    rows.forEach(writer::putRow);
    out.dropFinalLineFeeds();
    return true;
  }

  void putHeader() {
    putNames();
    putLineEnd();
  }

  /** The header, without its line end. */
  void putNames() {
    List<String> names = columns.names().names();
    for (int i = 0; i < names.size(); i++) {
      putSeparator(i);
      // But for an index at the left, a reader might take an empty name for a title's padding.
      boolean pads = i > 0 && names.get(i).isEmpty();
      putName(i, pads ? HeaderNames.distinct(names).get(i) : names.get(i));
    }
  }

  void putRow(DataRecord row) {
    putCells(row);
    putLineEnd();
  }

  /**
   * A row, without its line end. Keys outside the columns are left out, so check for them first.
   */
  void putCells(DataRecord row) {
    int[] sources = columns.sourcesIn(row.keys());
    for (int i = 0; i < sources.length; i++) {
      putSeparator(i);
      String text = sources[i] < 0 ? "" : textOf(i, row.value(sources[i]));
      putCell(i, text, i == 0 && text.isEmpty() && isEmpty(row));
    }
  }

  void putSeparator(int column) {
    if (column > 0) {
      out.put(separator);
    }
  }

  private void putLineEnd() {
    out.put(lineEnd);
    leaveTop();
  }

  /** Says that the text has a row before the next. */
  void leaveTop() {
    atTop = false;
  }

  /** A reader trims a name that is not in quotes, and takes a zero byte there for UTF-16. */
  void putName(int column, String name) {
    String text = guarded(name);
    boolean needed = needsQuotes(column, text) || !text.strip().equals(text) || text.contains("\0");
    put(text, needed || style.quotesNames());
  }

  /** Puts a cell's text, in quotes if it needs them, the style has them or the caller asks. */
  void putCell(int column, String text, boolean inQuotes) {
    boolean habit = text.isEmpty() ? style.quotesEmpty() : quoted[column];
    if (!inQuotes && !habit && !atTop && quoted.length > 1 && !text.startsWith("\"")) {
      // Most cells are plain ASCII, and are checked as they are copied.
      int copied = out.putWhile(plain, text, 0);
      if (copied == text.length()) {
        return;
      }
      out.cutTo(out.size() - copied);
    }
    put(text, inQuotes || habit || needsQuotes(column, text));
  }

  /** Whether every cell would be empty, so that a reader needs a quote to tell it from padding. */
  static boolean isEmpty(DataRecord row) {
    for (int i = 0; i < row.size(); i++) {
      Value cell = row.value(i);
      if (!(cell instanceof Empty || (cell instanceof StringValue s && s.value().isEmpty()))) {
        return false;
      }
    }
    return true;
  }

  /** The text of a value in a column. No number has an exponent. */
  String textOf(int column, Value cell) {
    if (cell instanceof StringValue string) {
      return guards && string.number() == null ? guarded(string.value()) : string.value();
    } else if (cell instanceof DataRecord || cell instanceof ListValue) {
      return JsonText.compact(cell);
    }
    Scalar scalar = Data.leaf(cell);
    if (scalar == null) {
      return "";
    }
    return switch (scalar.scalarKind()) {
      case STRING, INT, BOOL, BYTES -> scalar.text();
      case DATE, DATE_TIME, INSTANT, DURATION ->
          guarded(Times.write((TimeValue) scalar, dialect.format().dates()));
      case DECIMAL -> marked(column, scalar.text());
      case FLOAT -> marked(column, NumberText.plain(((FloatValue) scalar).value()));
    };
  }

  /** The quoting rule: whether a reader would get anything else from the bare text. */
  boolean needsQuotes(int column, String text) {
    boolean quotes = dialect.hasQuotes();
    for (int i = 0; i < text.length(); i++) {
      char unit = text.charAt(i);
      if (unit < plain.length ? !plain[unit] : dialect.delimiter().indexOf(unit) >= 0) {
        return true;
      }
    }
    // A row of one blank cell would be a blank line.
    return (columns.size() == 1 && text.isBlank())
        || (tabbed && quotes && text.startsWith("\""))
        || (atTop && misleadsAtTop(column, text));
  }

  /** Whether it would pass for a byte order mark, a {@code sep=} line or another separator. */
  private boolean misleadsAtTop(int column, String text) {
    boolean guessed =
        dialect.format().guessesDelimiter()
            || (dialect.format().doubtsTabs() && columns.size() == 1);
    boolean declares =
        text.startsWith(CsvHeader.SEP)
            && columns.size() <= 2
            && text.length() + separator.length * (columns.size() - 1)
                <= CsvHeader.SEP.length() + 2;
    return (column == 0 && (text.startsWith("\uFEFF") || declares))
        || (guessed && text.chars().anyMatch(c -> CsvFormat.USUAL_SEPARATORS.indexOf(c) >= 0));
  }

  private String marked(int column, String number) {
    return commas[column] ? number.replace('.', ',') : number;
  }

  private String guarded(String text) {
    return guards && isFormula(text) ? "'" + text : text;
  }

  /** What a spreadsheet would evaluate. A signed number it only reads. */
  private static boolean isFormula(String text) {
    String start = text.stripLeading();
    boolean sign = !start.isEmpty() && "=+-@".indexOf(start.charAt(0)) >= 0;
    return (sign && FloatValue.parse(text) == null)
        || text.startsWith("\t")
        || text.startsWith("\r");
  }

  private void put(String text, boolean inQuotes) {
    if (!inQuotes) {
      out.put(text, out.putWhile(plain, text, 0), text.length());
    } else if (dialect.hasQuotes()) {
      out.put('"');
      out.put(text.replace("\"", "\"\""));
      out.put('"');
    } else {
      String what = text.isEmpty() ? "a row of empty cells" : Printer.cut(Printer.quoted(text));
      throw new Failure(Kind.SHAPE_MISMATCH, what + " would not read back without quotes")
          .with(Note.HELP, "write it with `" + dialect.format().withQuoting(true).show() + "`");
    }
  }
}
