package dev.hqlbook.format.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import dev.hqlbook.format.bytes.DataLimit;
import dev.hqlbook.format.bytes.Swar;
import dev.hqlbook.format.utf8.Utf8Input;
import java.io.Reader;
import java.nio.charset.StandardCharsets;

/**
 * Feeds FastCSV a line at a time, and remembers where the last lines start, which FastCSV does not
 * tell. Each byte of the UTF-8 goes as one character, so that only the cells that are built are
 * decoded. Where lines end in LF it hides each CR that is no part of a CRLF: that belongs to a
 * cell, but FastCSV would end a row there, and has no option against it.
 */
final class CsvLineReader extends Reader {
  /** It is no byte, but narrows to a CR. */
  private static final char HIDDEN = 0x100 + '\r';

  /** The parser may have been handed this much beyond the cell that it is in. */
  private static final int READ_AHEAD = 1 << 15;

  private final Utf8Input text;
  private final boolean returnEndsRow;
  private final byte[] bytes = new byte[1 << 13];
  private String units = "";
  private int next;
  private int end;

  /** The starts of the last lines, each at its number modulo the length. */
  private final long[] starts;

  private long line = 1;
  private long position;

  /** How many characters the parser has been given since it last found a cell or a row. */
  private long sinceCell;

  private boolean masksFirst;
  private boolean ended;

  /**
   * Reads from the text's position, which is the start of line 1.
   *
   * @param masksFirst whether the first character, a quote, is handed out as a letter
   */
  CsvLineReader(Utf8Input text, CsvDialect dialect, boolean masksFirst) {
    this.text = text;
    this.returnEndsRow = dialect.returnEndsRow();
    this.masksFirst = masksFirst;
    // The parser may look ahead by the length of a delimiter.
    this.starts = new long[Integer.highestOneBit(unitsOf(dialect.delimiter()).length() + 2) << 1];
    this.position = text.position();
    starts[1] = position;
  }

  /** A text as the parser would be given it. */
  static String unitsOf(String text) {
    return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
  }

  /** The text of what the parser was given. */
  static String textOf(char[] units, int offset, int length) {
    byte[] utf8 = new byte[length];
    for (int i = 0; i < length; i++) {
      utf8[i] = (byte) units[offset + i];
    }
    return new String(utf8, StandardCharsets.UTF_8);
  }

  @Override
  public int read(char[] into, int offset, int length) {
    if (sinceCell > DataLimit.CELL_LENGTH.most + READ_AHEAD) {
      throw new CsvParseException("a cell has no end");
    } else if (next == end && !refill()) {
      ended = true;
      return -1;
    }
    int stop = Math.min(end, next + length);
    int at = skipToLineEnd(stop);
    boolean endsLine = at < stop && bytes[at] == '\n';
    boolean hides = false;
    if (endsLine) {
      at++;
    } else if (at + 1 < stop && bytes[at + 1] == '\n') {
      at += 2;
      endsLine = true;
    } else if (at == next) {
      // A CR, of which the next byte decides.
      boolean lone = (next + 1 == end && !refill()) || bytes[next + 1] != '\n';
      endsLine = lone ? returnEndsRow : length > 1;
      at = next + (lone || length == 1 ? 1 : 2);
      hides = lone && !returnEndsRow;
    }
    int count = at - next;
    units.getChars(next, at, into, offset);
    if (hides || masksFirst) {
      into[offset] = hides ? HIDDEN : 'q';
      masksFirst = false;
    }
    next = at;
    sinceCell += count;
    position += count;
    if (endsLine) {
      starts[(int) ++line & (starts.length - 1)] = position;
    }
    return count;
  }

  /** The first CR or LF, or {@code stop}. Bytes that continue a character are not counted. */
  private int skipToLineEnd(int stop) {
    int at = next;
    int continuations = 0;
    for (; at <= stop - Long.BYTES; at += Long.BYTES) {
      long word = Swar.at(bytes, at);
      if ((Swar.equalTo(word, '\n') | Swar.equalTo(word, '\r')) != 0) {
        break;
      }
      continuations += Long.bitCount(Swar.notAscii(word & ~(word << 1)));
    }
    for (; at < stop && bytes[at] != '\n' && bytes[at] != '\r'; at++) {
      continuations += (bytes[at] & 0xC0) == 0x80 ? 1 : 0;
    }
    sinceCell -= continuations;
    return at;
  }

  /** Where one of the last lines starts; for one that has not begun, where the text so far ends. */
  long startOf(long number) {
    return number > line ? position : starts[(int) number & (starts.length - 1)];
  }

  /** The position in the text up to which the parser has been given characters. */
  long position() {
    return position;
  }

  /** Says that the parser has found a cell or a row. */
  void markCell() {
    sinceCell = 0;
  }

  /** Whether the parser has been given more than a cell may hold since it last found one. */
  boolean isPastCellLimit() {
    return sinceCell > DataLimit.CELL_LENGTH.most;
  }

  /** Whether the parser has met the end of the text. */
  boolean ended() {
    return ended;
  }

  /** How many lines end within a cell. */
  int breaksIn(String cell) {
    int breaks = 0;
    for (int i = 0; i < cell.length(); i++) {
      char unit = cell.charAt(i);
      boolean lone = unit == '\r' && returnEndsRow && !cell.startsWith("\n", i + 1);
      breaks += unit == '\n' || lone ? 1 : 0;
    }
    return breaks;
  }

  /** The text belongs to the caller. */
  @Override
  public void close() {}

  /** Reads more after what is left, and says whether there was any. */
  private boolean refill() {
    System.arraycopy(bytes, next, bytes, 0, end - next);
    end -= next;
    next = 0;
    int count = text.read(bytes, end, bytes.length - end);
    end += Math.max(count, 0);
    units = new String(bytes, 0, end, StandardCharsets.ISO_8859_1);
    return count > 0;
  }
}
