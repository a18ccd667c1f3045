package dev.hqlbook.format;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.host.Guard;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * The text under every decoder. It hands out only valid UTF-8 and fails when a reader reaches
 * anything else, so earlier documents are still delivered. It counts lines, keeps the bytes of the
 * current document, and asks its source for more only when it has nothing left to give.
 *
 * <p>Positions are offsets from the start of the text.
 */
final class Utf8Input extends ArrayInputStream {
  /** What ends a line. Either takes CRLF for one end. */
  enum LineEnds {
    LF,
    LF_OR_CR
  }

  private static final int READ_BYTES = 1 << 16;
  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private final String origin;
  private final InputStream source;
  private final LineEnds lineEnds;
  private final Charset declared;

  // The buffer holds, in order: dropped bytes, the document so far from `kept`, bytes to hand out
  // from `next`, and bytes not known to be valid from `valid` to `end`.
  private byte[] buffer;
  private ByteBuffer words;
  private int kept;
  private int next;
  private int valid;
  private int end;

  /** The position of the buffer's first byte, the byte before it and its column, from 0. */
  private long base;

  private byte before;
  private long baseColumn;

  /** The line that {@code valid} is on. */
  private long line;

  private boolean atStart;
  private boolean ended;
  private boolean invalid;

  private Utf8Input(
      String origin, InputStream source, LineEnds lineEnds, Charset declared, byte[] buffer) {
    this.origin = origin;
    this.source = source;
    this.lineEnds = lineEnds;
    this.declared = declared;
    this.buffer = buffer;
    this.words = ByteBuffer.wrap(buffer).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** A text from its start, where a byte order mark is skipped. */
  static Utf8Input ofWhole(String origin, InputStream source, LineEnds ends, Charset declared) {
    Utf8Input text = new Utf8Input(origin, source, ends, declared, new byte[1 << 10]);
    text.line = 1;
    text.atStart = true;
    return text;
  }

  /** Some whole lines of this text, numbered from 1. It does not change {@code bytes}. */
  Utf8Input part(byte[] bytes, int length) {
    Utf8Input text = part(bytes, length, InputStream.nullInputStream(), 1);
    text.ended = true;
    return text;
  }

  /** The end of this text, which starts on {@code firstLine} with some bytes read already. */
  Utf8Input part(byte[] bytes, InputStream rest, long firstLine) {
    return part(bytes, bytes.length, rest, firstLine);
  }

  private Utf8Input part(byte[] bytes, int length, InputStream rest, long firstLine) {
    Utf8Input text = new Utf8Input(origin, rest, lineEnds, declared, bytes);
    text.line = firstLine;
    text.end = length;
    text.validate();
    return text;
  }

  /** All that was not handed out yet, unchecked, for a reader that takes over from here. */
  InputStream rest() {
    if (atStart) {
      fill();
    }
    InputStream buffered = new ByteArrayInputStream(buffer, next, end - next);
    return ended ? buffered : new SequenceInputStream(buffered, source);
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    if (next == valid && !fill()) {
      return -1;
    }
    int count = Math.min(length, valid - next);
    System.arraycopy(buffer, next, into, offset, count);
    next += count;
    return count;
  }

  /** Moves past the next line and keeps it, with its end. False if there is no more text. */
  boolean nextLine() {
    kept = next;
    while (true) {
      next = findLineEnd(next);
      if (next < valid) {
        if (buffer[next++] == '\r' && (next < valid || fill()) && buffer[next] == '\n') {
          next++;
        }
        return true;
      } else if (!fill()) {
        return next > kept;
      }
    }
  }

  /** Moves past some more text, unless its end or a fault comes next. */
  boolean skipSome() {
    try {
      boolean more = fill();
      next = valid;
      return more;
    } catch (Failure laterFault) {
      return false;
    }
  }

  /** Hands out the kept bytes again. */
  void unread() {
    next = kept;
  }

  /** Moves past all the text that is left, and gives it. */
  String readAll() {
    kept = next;
    do {
      next = valid;
    } while (fill());
    return new String(buffer, kept, next - kept, StandardCharsets.UTF_8);
  }

  /** The line that {@link #nextLine} passed, without its end. */
  String lineText() {
    int stop = next;
    if (stop > kept && buffer[stop - 1] == '\n') {
      stop -= stop - 1 > kept && buffer[stop - 2] == '\r' ? 2 : 1;
    } else if (stop > kept && buffer[stop - 1] == '\r' && lineEnds == LineEnds.LF_OR_CR) {
      stop--;
    }
    return new String(buffer, kept, stop - kept, StandardCharsets.UTF_8);
  }

  /** Starts a document: what lies before {@code position} is no longer needed. */
  void keepFrom(long position) {
    kept = (int) (position - base);
  }

  long keptFrom() {
    return base + kept;
  }

  /** The position of the next byte to be handed out. */
  long position() {
    return base + next;
  }

  byte byteAt(long position) {
    return buffer[(int) (position - base)];
  }

  void copy(long from, byte[] into, int offset, int length) {
    System.arraycopy(buffer, (int) (from - base), into, offset, length);
  }

  byte[] bytes(long from, long to) {
    return Arrays.copyOfRange(buffer, (int) (from - base), (int) (to - base));
  }

  /** The line of a kept position, from 1. It counts backwards, so it is meant for messages. */
  long lineAt(long position) {
    long found = line;
    for (int i = (int) (position - base); i < valid; i++) {
      found -= endsLine(i) ? 1 : 0;
    }
    return found;
  }

  /** The column of a kept position, in code points from 1. */
  long columnAt(long position) {
    long column = 1;
    for (int i = (int) (position - base) - 1; i >= 0; i--) {
      if (buffer[i] == '\n') {
        return column;
      }
      column += isContinuation(buffer[i]) ? 0 : 1;
    }
    return column + baseColumn;
  }

  String origin() {
    return origin;
  }

  Failure malformed(String what) {
    return new Failure(Kind.MALFORMED_DATA, origin + ": " + what);
  }

  /** Reads until there is more to hand out, and says whether there is. */
  private boolean fill() {
    while (next == valid) {
      if (invalid || (ended && valid < end)) {
        throw notText();
      } else if (ended) {
        return false;
      }
      Guard.poll();
      makeRoom();
      try {
        int count = source.read(buffer, end, Math.min(READ_BYTES, buffer.length - end));
        ended = count < 0;
        end += Math.max(count, 0);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      validate();
      if (atStart && valid > 0) {
        atStart = false;
        skipByteOrderMark();
      }
    }
    return true;
  }

  private void skipByteOrderMark() {
    if (buffer[0] == (byte) 0xEF && buffer[1] == (byte) 0xBB && buffer[2] == (byte) 0xBF) {
      kept = 3;
      next = 3;
      base = -3;
      baseColumn = -1;
    }
  }

  private void makeRoom() {
    if (end - kept > DataLimit.DOCUMENT_BYTES.most) {
      throw DataLimit.DOCUMENT_BYTES.at(origin, lineAt(keptFrom()));
    }
    if (end < buffer.length) {
      return;
    }
    int length = end - kept;
    boolean grow = length > buffer.length / 2 || buffer.length < READ_BYTES;
    long grown = Math.min(2L * buffer.length + 1, DataLimit.DOCUMENT_BYTES.most + 1L);
    byte[] moved = grow ? new byte[(int) grown] : buffer;
    if (kept > 0) {
      baseColumn = columnAt(keptFrom()) - 1;
      before = buffer[kept - 1];
    }
    System.arraycopy(buffer, kept, moved, 0, length);
    buffer = moved;
    words = ByteBuffer.wrap(buffer).order(ByteOrder.LITTLE_ENDIAN);
    base += kept;
    next -= kept;
    valid -= kept;
    end = length;
    kept = 0;
  }

  /** Moves {@code valid} as far as it can go, and counts the lines on the way. */
  private void validate() {
    int at = skipOrdinary(valid, end);
    while (at < end) {
      int length = buffer[at] >= 0 ? 1 : sequenceAt(at);
      if (length == 0) {
        break;
      }
      line += endsLine(at) ? 1 : 0;
      at = skipOrdinary(at + length, end);
    }
    valid = at;
  }

  private int findLineEnd(int from) {
    int at = skipOrdinary(from, valid);
    while (at < valid && buffer[at] != '\n' && (buffer[at] != '\r' || lineEnds == LineEnds.LF)) {
      at = skipOrdinary(at + 1, valid);
    }
    return at;
  }

  /** Skips ASCII above CR, eight bytes at a time. It may stop early within the last eight. */
  private int skipOrdinary(int from, int to) {
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      long word = words.getLong(at);
      long special = ((word - ('\r' + 1) * EACH_BYTE) | word) & HIGH_BITS;
      if (special != 0) {
        return at + Long.numberOfTrailingZeros(special) / Byte.SIZE;
      }
    }
    return at;
  }

  private boolean endsLine(int at) {
    if (lineEnds == LineEnds.LF) {
      return buffer[at] == '\n';
    }
    return buffer[at] == '\r' || (buffer[at] == '\n' && (at > 0 ? buffer[at - 1] : before) != '\r');
  }

  /** The length of the multi-byte sequence here, by RFC 3629, or 0 if it is cut off or invalid. */
  private int sequenceAt(int at) {
    int lead = buffer[at] & 0xFF;
    int length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    int lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    int highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    invalid = lead < 0xC2 || lead > 0xF4;
    for (int i = 1; i < length && at + i < end; i++) {
      int unit = buffer[at + i] & 0xFF;
      invalid |= i == 1 ? unit < lowest || unit > highest : !isContinuation(buffer[at + i]);
    }
    return invalid || at + length > end ? 0 : length;
  }

  private static boolean isContinuation(byte unit) {
    return (unit & 0xC0) == 0x80;
  }

  private Failure notText() {
    Failure failure = malformed("not " + declared.name() + " text at line " + line);
    if (!declared.equals(StandardCharsets.UTF_8)) {
      return failure;
    }
    // Only the byte order mark of UTF-16 puts FE or FF first.
    boolean wide = atStart && (buffer[0] & 0xFE) == 0xFE;
    String likely = wide ? "utf-16" : "windows-1252";
    return failure.with(
        Note.HELP, "name its encoding, such as `file(p, encoding = \"" + likely + "\")`");
  }
}
