package dev.hqlbook.format.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.format.bytes.DataLimit;
import dev.hqlbook.format.utf8.Utf8Input;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Parses rows one at a time with FastCSV, skips blank ones, and tracks their byte positions. See
 * {@code book/io/formats-csv.md}.
 */
final class CsvRowParser extends CsvCallbackHandler<CsvRowParser> {
  /** The quote character when quoting is off, since FastCSV requires one. It is no byte. */
  private static final char NO_QUOTE = '\uDC22';

  /** No more than this many bytes are held before a row. */
  private static final int MOST_HELD = 1 << 20;

  private static final BitSet NONE = new BitSet();

  /** Stands for the text of a cell that is not built. */
  private static final String UNBUILT = "-";

  private final Utf8Input text;
  private final CsvDialect dialect;
  private final int columns;
  private final int width;
  private final int delimiterBytes;
  private CsvLineReader lines;
  private Iterator<CsvRowParser> parser;
  private long heldFrom = Long.MIN_VALUE;

  private String[] cells = new String[16];

  /** For each column whether its cells are left unbuilt. */
  private boolean[] unwanted = {};

  private int count;
  private int filled;
  private final BitSet quoted = new BitSet();

  /** The unquoted cells before which a space was taken as part of the separator. */
  private final BitSet afterSpace = new BitSet();

  private long start;

  // The parser has read the row from this cell on, from this position and this line of its own.
  private int firstCell;
  private long firstPosition;
  private long firstLine;

  /** Whether the parser starts within a row, at a quote that is text. */
  private boolean resumes;

  private boolean tookQuoteAsText;
  private boolean hadUnclosedQuote;
  private @Nullable Failure pastLimit;

  /**
   * Reads from the text's position.
   *
   * @param columns the fewest cells of a full row, or 0 before the first row has told
   * @param width the most cells of a full row
   */
  CsvRowParser(Utf8Input text, CsvDialect dialect, int columns, int width) {
    this.text = text;
    this.dialect = dialect;
    this.columns = columns;
    this.width = width;
    this.delimiterBytes = bytesOf(dialect.delimiter());
    this.lines = new CsvLineReader(text, dialect, false);
    this.parser = parserOf(lines);
  }

  /** Keeps the text from this position on in the buffer, up to {@link #MOST_HELD} bytes. */
  void hold(long position) {
    heldFrom = position;
  }

  /** Leaves other cells unbuilt, in a dialect whose rules do not look at them. */
  void buildOnly(BitSet wanted) {
    unwanted = new boolean[dialect.spaced() || dialect.doubtsQuotes() ? 0 : width];
    for (int i = 0; i < unwanted.length; i++) {
      unwanted[i] = !wanted.get(i);
    }
  }

  /** Moves to the next row, and says whether there is one. */
  boolean advance() {
    while (true) {
      try {
        if (!parser.hasNext()) {
          return false;
        }
        parser.next();
        break;
      } catch (CsvParseException e) {
        resumeOrFail(e);
      }
    }
    if (dialect.spaced() && columns > 0 && filled > width) {
      joinUnspaced();
    } else if (!quoted.isEmpty() && dialect.doubtsQuotes()) {
      requireNoRowsInQuotes();
    }
    return true;
  }

  /** Whether {@link #advance} failed for the row that it was in, so that others may be good. */
  boolean isAtFault(Failure failure) {
    return failure.kind() == Kind.MALFORMED_DATA || failure.equals(pastLimit);
  }

  /**
   * Reports a row that could not be read and skips its first line, or throws the failure if the
   * read stops at a bad row. Returns whether the parser had read past that line.
   */
  boolean skipBroken(Failure failure) {
    if (!isAtFault(failure)) {
      throw failure;
    }
    long reached = lines.position();
    skip(failure, start);
    return reached > text.position();
  }

  /**
   * Reports and skips a row that was read, or throws the failure if the read stops at a bad row.
   */
  void skipRefused(Failure failure) {
    skip(failure, end() - 1);
  }

  /** The number of cells in the row. */
  int count() {
    return count;
  }

  /** The number of cells up to the last that is not empty. */
  int filled() {
    return filled;
  }

  String cell(int index) {
    return cells[index];
  }

  boolean isQuoted(int index) {
    return quoted.get(index);
  }

  /** The quoted cells, in a set that the caller must not change. */
  BitSet quoted() {
    return quoted.isEmpty() ? NONE : (BitSet) quoted.clone();
  }

  /** Whether any cell so far began with a quote that was taken as text. */
  boolean tookQuoteAsText() {
    return tookQuoteAsText;
  }

  /** Whether a quote was taken as text because the text ended before anything closed it. */
  boolean hadUnclosedQuote() {
    return hadUnclosedQuote;
  }

  /** The position of the row's first byte. */
  long start() {
    return start;
  }

  /** The position after the row's line end. */
  long end() {
    long last = firstLine;
    for (int i = quoted.nextSetBit(firstCell); i >= 0; i = quoted.nextSetBit(i + 1)) {
      last += lines.breaksIn(cells[i]);
    }
    return lines.startOf(last + 1);
  }

  /** For each cell the positions of its first byte and after its last, quotes included. */
  int[] bounds() {
    int[] bounds = new int[2 * count];
    long at = start;
    for (int i = 0; i < count; i++) {
      at += afterSpace.get(i) ? 1 : 0;
      while (quoted.get(i) && text.byteAt(at) != '"') {
        at++;
      }
      bounds[2 * i] = Math.toIntExact(at);
      at += speltBytes(i);
      bounds[2 * i + 1] = Math.toIntExact(at);
      while (dialect.spaced()
          && i + 1 < count
          && text.byteAt(at) != dialect.delimiter().charAt(0)) {
        at++;
      }
      at += delimiterBytes;
    }
    return bounds;
  }

  /** The line that the row starts on. It is counted, so it is meant for few rows. */
  long line() {
    return text.lineAt(start);
  }

  Failure malformed(String what) {
    return text.malformed(what).with(Note.SOURCE, "line " + line());
  }

  private Iterator<CsvRowParser> parserOf(CsvLineReader source) {
    return CsvReader.builder()
        .fieldSeparator(CsvLineReader.unitsOf(dialect.delimiter()))
        .quoteCharacter(dialect.hasQuotes() ? '"' : NO_QUOTE)
        .trimWhitespacesAroundQuotes(dialect.spaced())
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        .allowUnclosedQuote(false)
        .maxBufferSize(DataLimit.DOCUMENT_BYTES.most)
        .build(this, source)
        .iterator();
  }

  private void restart(boolean withinRow) {
    resumes = withinRow;
    lines = new CsvLineReader(text, dialect, withinRow);
    parser = parserOf(lines);
  }

  private void skip(Failure failure, long position) {
    text.recover(
        failure,
        position,
        dialect.returnEndsRow() ? Utf8Input.LineEnds.LF_OR_CR : Utf8Input.LineEnds.LF);
    heldFrom = Long.MIN_VALUE;
    restart(false);
  }

  /**
   * Resumes after a TSV quote that is text, or throws the cause of the exception. FastCSV wraps our
   * own exceptions, and its errors are told apart by how far it has read.
   */
  private void resumeOrFail(CsvParseException e) {
    if (e.getCause() instanceof DataLimit.Exceeded exceeded) {
      throw past(exceeded.limit);
    } else if (e.getCause() instanceof RuntimeException passing
        && !(passing instanceof CsvParseException)) {
      throw passing;
    } else if (e.getCause() instanceof Error passing) {
      throw passing;
    } else if (resumeAtQuote()) {
      return;
    } else if (lines.isPastCellLimit()) {
      throw past(DataLimit.CELL_LENGTH);
    } else if (lines.ended()) {
      throw malformed("a quoted field is not closed");
    }
    throw malformed("text follows the closing quote of a field")
        .with(Note.HELP, "within quotes, a quote is written twice");
  }

  private Failure past(DataLimit limit) {
    pastLimit = limit.at(text.origin(), line());
    return pastLimit;
  }

  /**
   * Restarts the parser at a TSV quote that never closes its cell, and takes that quote as text.
   */
  private boolean resumeAtQuote() {
    if (!dialect.doubtsQuotes() || columns == 1) {
      return false;
    }
    long at = firstPosition;
    for (int i = firstCell; i < count; i++) {
      at += speltBytes(i) + delimiterBytes;
    }
    if (text.byteAt(at) != '"' || (resumes && count == firstCell)) {
      return false;
    }
    text.seek(at);
    tookQuoteAsText = true;
    hadUnclosedQuote |= lines.ended();
    if (hadUnclosedQuote && text.isCutShort()) {
      throw text.malformed("the text is cut within quotes");
    }
    restart(true);
    return true;
  }

  /** Fails on a quoted cell whose lines could as well be rows in which the quotes are text. */
  private void requireNoRowsInQuotes() {
    List<String> physical = null;
    int line = 0;
    for (int i = quoted.nextSetBit(0); i >= 0; i = quoted.nextSetBit(i + 1)) {
      int breaks = lines.breaksIn(cells[i]);
      if (breaks > 0) {
        if (physical == null) {
          String row = new String(text.bytes(start, end()), StandardCharsets.UTF_8);
          physical = List.of(row.split(dialect.returnEndsRow() ? "\r\n?|\n" : "\r?\n", -1));
        }
        if (areFullRows(physical.subList(line, line + breaks + 1))) {
          CsvFormat format = dialect.format();
          throw malformed("a quoted cell spans " + (breaks + 1) + " lines that are each a full row")
              .with(
                  Note.HELP,
                  ("if quotes are text in this file, write `" + format.withQuoting(false).show())
                      + ("`; if they quote, `" + format.withQuoting(true).show() + "`"));
        }
        line += breaks;
      }
    }
  }

  private boolean areFullRows(List<String> physical) {
    int first = physical.get(0).split("\t", -1).length;
    int fewest = columns > 0 ? columns : Math.max(first, count);
    int most = columns > 0 ? width : first;
    return fewest > 1
        && physical.stream()
            .filter(line -> !line.isEmpty())
            .allMatch(
                line -> line.split("\t", -1).length >= fewest && line.split("\t").length <= most);
  }

  /**
   * Joins the cells of a too wide row at each delimiter that no space follows, for a header such as
   * {@code a, b}.
   */
  private void joinUnspaced() {
    int joined = 0;
    for (int from = 0; from < count; joined++) {
      int to = from + 1;
      while (to < count && !quoted.get(from) && !quoted.get(to) && !afterSpace.get(to)) {
        to++;
      }
      cells[joined] = String.join(dialect.delimiter(), Arrays.asList(cells).subList(from, to));
      quoted.set(joined, quoted.get(from));
      afterSpace.set(joined, afterSpace.get(from));
      filled = joined == 0 || !cells[joined].isEmpty() ? joined + 1 : filled;
      from = to;
    }
    quoted.clear(joined, count);
    count = joined;
  }

  private int speltBytes(int index) {
    String cell = cells[index];
    int quotes = quoted.get(index) ? 2 + cell.length() - cell.replace("\"", "").length() : 0;
    return bytesOf(cell) + quotes;
  }

  private static int bytesOf(String text) {
    return text.getBytes(StandardCharsets.UTF_8).length;
  }

  @Override
  protected void beginRecord(long startingLineNumber) {
    firstLine = startingLineNumber;
    firstPosition = lines.startOf(startingLineNumber);
    lines.markCell();
    resumes &= startingLineNumber == 1;
    if (!resumes) {
      start = firstPosition;
      count = 0;
      filled = 0;
      quoted.clear();
      afterSpace.clear();
      if (heldFrom < start - MOST_HELD) {
        text.keepFrom(start);
      }
    }
    firstCell = count;
  }

  @Override
  protected void addField(char[] chars, int offset, int length, boolean inQuotes) {
    lines.markCell();
    // A row of white space alone is blank, so such a first cell is looked at.
    if (count < unwanted.length
        && unwanted[count]
        && count < cells.length
        && !inQuotes
        && length > 0
        && length <= DataLimit.CELL_LENGTH.most
        && (count > 0 || (chars[offset] > ' ' && chars[offset] < 0x80))) {
      cells[count++] = UNBUILT;
      filled = count;
    } else {
      addCell(length == 0 ? "" : CsvLineReader.textOf(chars, offset, length), inQuotes);
    }
  }

  private void addCell(String given, boolean inQuotes) {
    String cell = given;
    DataLimit.CELL_LENGTH.check(cell.length());
    if (count == cells.length) {
      DataLimit.COLUMNS.check(count + 1L);
      cells = Arrays.copyOf(cells, Math.min(2 * count, DataLimit.COLUMNS.most));
    }
    if (inQuotes) {
      quoted.set(count);
    } else if (resumes && count == firstCell) {
      cell = '"' + cell.substring(1);
    } else if (dialect.spaced() && count > 0 && cell.startsWith(" ")) {
      afterSpace.set(count);
      cell = cell.substring(1);
    }
    cells[count++] = cell;
    filled = cell.isEmpty() ? filled : count;
  }

  @Override
  protected CsvRowParser buildRecord() {
    return this;
  }

  @Override
  protected RecordType getRecordType() {
    boolean blank = quoted.isEmpty() && (filled == 0 || (count == 1 && cells[0].isBlank()));
    return blank ? RecordType.EMPTY : RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return count;
  }

  @Override
  protected void setEmpty() {}

  @Override
  protected void setComment(char[] chars, int offset, int length) {
    throw new IllegalStateException("comments are not enabled");
  }
}
