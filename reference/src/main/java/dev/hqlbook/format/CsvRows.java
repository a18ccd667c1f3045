package dev.hqlbook.format;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Note;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;

/** The rows that FastCSV finds, one at a time, without the blank ones. */
final class CsvRows extends CsvCallbackHandler<CsvRows> {
  private final Utf8Input text;
  private final long firstLine;
  private final StrayReturns returns;
  private final Iterator<CsvRows> rows;
  private String[] cells = new String[16];
  private int count;
  private int filled;
  private final BitSet quoted = new BitSet();
  private long line;

  /**
   * Reads {@code from}, which gives the bytes of {@code text} from its present position.
   *
   * @param returnEndsRow whether a lone CR ends a row, or is part of a cell
   */
  CsvRows(Utf8Input text, InputStream from, String delimiter, boolean returnEndsRow) {
    Reader characters = new InputStreamReader(from, StandardCharsets.UTF_8);
    this.returns = new StrayReturns(characters);
    this.text = text;
    this.firstLine = text.lineAt(text.position());
    this.rows =
        CsvReader.builder()
            .fieldSeparator(delimiter)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .allowUnclosedQuote(false)
            .maxBufferSize(DataLimit.CELL_LENGTH.most + (1 << 14))
            .build(this, returnEndsRow ? characters : returns)
            .iterator();
  }

  /** Moves to the next row, and says whether there is one. */
  boolean advance() {
    try {
      return rows.hasNext() && rows.next().filled > 0;
    } catch (CsvParseException e) {
      throw explain(e);
    }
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

  /** The line that the row starts on. */
  long line() {
    return line;
  }

  Failure malformed(String what) {
    return text.malformed(what).with(Note.SOURCE, "line " + line);
  }

  /** FastCSV wraps whatever passes through it, and tells its own faults apart only in words. */
  private RuntimeException explain(CsvParseException e) {
    String said = String.valueOf(e.getMessage());
    if (e.getCause() instanceof DataLimit.Exceeded exceeded) {
      return exceeded.limit.at(text.origin(), line);
    } else if (e.getCause() instanceof RuntimeException passing) {
      return passing;
    } else if (e.getCause() instanceof Error passing) {
      throw passing;
    } else if (said.contains("maximum buffer size")) {
      return DataLimit.CELL_LENGTH.at(text.origin(), line);
    } else if (said.startsWith("Unclosed")) {
      return malformed("a quoted field is not closed");
    }
    return malformed("text follows the closing quote of a field")
        .with(Note.HELP, "within quotes, a quote is written twice");
  }

  @Override
  protected void beginRecord(long startingLineNumber) {
    line = firstLine + startingLineNumber - 1 + returns.restored();
    count = 0;
    filled = 0;
    quoted.clear();
  }

  @Override
  protected void addField(char[] chars, int offset, int length, boolean inQuotes) {
    DataLimit.CELL_LENGTH.check(length);
    if (count == cells.length) {
      DataLimit.COLUMNS.check(count + 1L);
      cells = Arrays.copyOf(cells, Math.min(2 * count, DataLimit.COLUMNS.most));
    }
    if (inQuotes) {
      quoted.set(count);
    }
    cells[count++] = length == 0 ? "" : returns.restore(new String(chars, offset, length));
    filled = length == 0 ? filled : count;
  }

  @Override
  protected CsvRows buildRecord() {
    return this;
  }

  @Override
  protected RecordType getRecordType() {
    boolean blank = filled == 0 || (count == 1 && !isQuoted(0) && cells[0].isBlank());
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
