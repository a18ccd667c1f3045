package dev.hqlbook.format.csv;

import dev.hqlbook.format.utf8.Utf8Input;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;

/**
 * Feeds FastCSV a line at a time, and remembers where the last lines start, which FastCSV does not
 * tell. Where lines end in LF it hides each CR that is no part of a CRLF: that belongs to a cell,
 * but FastCSV would end a row there, and has no option against it.
 */
final class CsvLineReader extends Reader {
  /** Unpaired, this surrogate is in no decoded text. */
  private static final char HIDDEN = '\uD80D';

  private final Reader source;
  private final boolean returnEndsRow;
  private final char[] chars = new char[1 << 13];
  private int next;
  private int end;

  /** The starts of the last lines, each at its number modulo the length. */
  private final long[] starts;

  private long line = 1;
  private long position;
  private long handed;
  private boolean masksFirst;
  private boolean hidesAny;
  private boolean ended;

  /**
   * Reads from the text's position, which is the start of line 1.
   *
   * @param masksFirst whether the first character, a quote, is handed out as a letter
   */
  CsvLineReader(Utf8Input text, CsvDialect dialect, boolean masksFirst) {
    this.source = new InputStreamReader(text, StandardCharsets.UTF_8);
    this.returnEndsRow = dialect.returnEndsRow();
    this.masksFirst = masksFirst;
    // The parser may look ahead by the length of a delimiter.
    this.starts = new long[Integer.highestOneBit(dialect.delimiter().length() + 2) << 1];
    this.position = text.position();
    starts[1] = position;
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    if (next == end && !refill()) {
      ended = true;
      return -1;
    }
    int stop = Math.min(end, next + length);
    int at = skipPlain(chars, next, stop);
    int extraBytes = 0;
    for (; at < stop; at = skipPlain(chars, at + 1, stop)) {
      char unit = chars[at];
      if (unit >= 0x80) {
        extraBytes += unit < 0x800 || Character.isSurrogate(unit) ? 1 : 2;
      } else if (unit == '\n' || unit == '\r') {
        break;
      }
    }
    boolean endsLine = at < stop && chars[at] == '\n';
    if (endsLine) {
      at++;
    } else if (at + 1 < stop && chars[at + 1] == '\n') {
      at += 2;
      endsLine = true;
    } else if (at == next) {
      // A CR, of which the next character decides.
      boolean lone = (next + 1 == end && !refill()) || chars[next + 1] != '\n';
      endsLine = lone ? returnEndsRow : length > 1;
      at = next + (lone || length == 1 ? 1 : 2);
      if (lone && !returnEndsRow) {
        chars[next] = HIDDEN;
        hidesAny = true;
      }
    }
    int count = at - next;
    System.arraycopy(chars, next, into, offset, count);
    if (masksFirst) {
      into[offset] = 'q';
      masksFirst = false;
    }
    next = at;
    handed += count;
    position += count + extraBytes;
    if (endsLine) {
      starts[(int) ++line & (starts.length - 1)] = position;
    }
    return count;
  }

  /** Skips ASCII above CR, with one comparison for each character. */
  private static int skipPlain(char[] chars, int from, int stop) {
    for (int at = from; at < stop; at++) {
      if ((char) (chars[at] - ('\r' + 1)) >= 0x80 - ('\r' + 1)) {
        return at;
      }
    }
    return stop;
  }

  /** Where one of the last lines starts; for one that has not begun, where the text so far ends. */
  long startOf(long number) {
    return number > line ? position : starts[(int) number & (starts.length - 1)];
  }

  /** The position in the text up to which the parser has been given characters. */
  long position() {
    return position;
  }

  /** How many characters the parser has been given. */
  long handed() {
    return handed;
  }

  /** Whether the parser has met the end of the text. */
  boolean ended() {
    return ended;
  }

  /** A cell as it was written. */
  String restore(String cell) {
    if (!hidesAny || cell.indexOf(HIDDEN) < 0) {
      return cell;
    }
    StringBuilder written = new StringBuilder();
    cell.codePoints().forEach(point -> written.appendCodePoint(point == HIDDEN ? '\r' : point));
    return written.toString();
  }

  char restore(char unit) {
    return unit == HIDDEN ? '\r' : unit;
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
  private boolean refill() throws IOException {
    System.arraycopy(chars, next, chars, 0, end - next);
    end -= next;
    next = 0;
    int count = source.read(chars, end, chars.length - end);
    end += Math.max(count, 0);
    return count > 0;
  }
}
