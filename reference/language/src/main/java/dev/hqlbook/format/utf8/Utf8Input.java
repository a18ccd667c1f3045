package dev.hqlbook.format.utf8;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.format.bytes.ArrayInputStream;
import dev.hqlbook.format.bytes.DataLimit;
import dev.hqlbook.format.compression.Compression;
import dev.hqlbook.runtime.Guard;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The buffered text that every text decoder reads. It returns only valid UTF-8, and fails only when
 * a decoder reaches invalid bytes, so earlier documents are still delivered. It counts lines,
 * retains the bytes of the current document, and reads its source only when the buffer is
 * exhausted.
 *
 * <p>Positions are offsets from the start of the text.
 */
public final class Utf8Input extends ArrayInputStream {
  /** Which characters end a line. CRLF counts as one line end in both. */
  public enum LineEnds {
    LF,
    LF_OR_CR;

    boolean endsLine(byte unit, boolean afterReturn) {
      return this == LF ? unit == '\n' : unit == '\r' || (unit == '\n' && !afterReturn);
    }
  }

  private static final int READ_BYTES = 1 << 16;

  private final String origin;
  private final InputStream source;
  private final LineEnds lineEnds;
  private final Charset declared;
  private final Utf8Scanner scanner;

  // The buffer holds, in order: dropped bytes, the document so far from `kept`, bytes to hand out
  // from `next`, and bytes not known to be valid from `valid` to `end`.
  private byte[] buffer;
  private int kept;
  private int next;
  private int valid;
  private int end;

  /** After a bad document, the scanner no longer has the line ends before this index. */
  private int scanned;

  /** The position of the buffer's first byte, the byte before it and its column, from 0. */
  private long base;

  private byte before;
  private long baseColumn;

  /** The lines that the text starts on, and that {@code valid} is on. */
  private long firstLine;

  private long line;

  /** The last position whose line was asked for, and that line. */
  private long askedAt;

  private long askedLine;

  /** Where the line that was unread ends. */
  private long unreadTo;

  private boolean atStart;
  private boolean ended;
  private boolean sourceFailed;
  private boolean cutShort;

  /**
   * Receives the failure of each malformed document that is skipped. If null, such a document fails
   * the read.
   */
  private @Nullable Consumer<Failure> recovery;

  private Utf8Input(
      String origin, InputStream source, LineEnds lineEnds, Charset declared, byte[] buffer) {
    this.origin = origin;
    this.source = source;
    this.lineEnds = lineEnds;
    this.declared = declared;
    this.buffer = buffer;
    this.scanner = new Utf8Scanner(lineEnds);
  }

  /** A text from its start, where a byte order mark is skipped. */
  public static Utf8Input ofWhole(
      String origin, InputStream source, LineEnds ends, Charset declared) {
    Utf8Input text = new Utf8Input(origin, source, ends, declared, new byte[1 << 10]);
    text.firstLine = 1;
    text.line = 1;
    text.atStart = true;
    return text;
  }

  /** Some whole lines of this text, numbered from 1. It does not change {@code bytes}. */
  public Utf8Input part(byte[] bytes, int length) {
    Utf8Input text = part(bytes, length, InputStream.nullInputStream(), 1);
    text.ended = true;
    return text;
  }

  /** The end of this text, which starts on {@code firstLine} with some bytes read already. */
  public Utf8Input part(byte[] bytes, InputStream rest, long firstLine) {
    return part(bytes, bytes.length, rest, firstLine).recovering(recovery);
  }

  public Utf8Input recovering(@Nullable Consumer<Failure> reporter) {
    recovery = reporter;
    return this;
  }

  /** Says whether more text follows the end of this one. */
  public Utf8Input cutShort(boolean more) {
    cutShort = more;
    return this;
  }

  public boolean isCutShort() {
    return cutShort;
  }

  /** Whether reading goes on past a bad document. */
  public boolean recovers() {
    return recovery != null;
  }

  /**
   * Handles a malformed document that starts at a retained position. When recovering, it reports
   * the failure and moves to the line after the one on which the document starts, and the caller
   * needs a new parser. Otherwise, and always in a parallel block, it throws the failure.
   */
  public void recover(Failure failure, long start) {
    recover(failure, start, lineEnds);
  }

  /** As {@link #recover(Failure, long)}, for a decoder that has found fewer kinds of line end. */
  public void recover(Failure failure, long start, LineEnds ends) {
    if (recovery == null || sourceFailed) {
      throw failure;
    }
    recovery.accept(failure);
    next = (int) (start - base);
    skipLine(ends);
    scanned = valid;
  }

  /** The next byte, unchecked, or -1 at the end. It may wait for one. */
  public int peek() {
    return fillUnlessInvalid() ? buffer[next] & 0xFF : -1;
  }

  /** Moves past the byte that {@link #peek} gave, which is ASCII. */
  public void skipByte() {
    next++;
  }

  /** Moves past the rest of the line, even where that is not text. */
  public void skipLine() {
    skipLine(lineEnds);
  }

  private void skipLine(LineEnds ends) {
    boolean afterReturn = false;
    while (true) {
      kept = next;
      if (next == valid && isAtInvalid()) {
        buffer[valid] = '?';
        scanner.invalidByteReplaced();
        validate();
      } else if (!fillUnlessInvalid()) {
        return;
      } else if (next < valid) {
        if (afterReturn && buffer[next] != '\n') {
          return;
        }
        afterReturn = buffer[next] == '\r' && ends == LineEnds.LF_OR_CR;
        if (buffer[next++] == '\n') {
          kept = next;
          return;
        }
      }
    }
  }

  /** As {@link #fill}, but returns true at invalid bytes instead of failing. */
  private boolean fillUnlessInvalid() {
    while (next == valid && !isAtInvalid() && !ended) {
      readMore();
    }
    return next < end;
  }

  private boolean isAtInvalid() {
    return scanner.foundInvalid() || (ended && valid < end);
  }

  private Utf8Input part(byte[] bytes, int length, InputStream rest, long firstLine) {
    Utf8Input text = new Utf8Input(origin, rest, lineEnds, declared, bytes);
    text.firstLine = firstLine;
    text.line = firstLine;
    text.end = length;
    text.validate();
    return text;
  }

  /** All that was not handed out yet, unchecked, for a reader that takes over from here. */
  public InputStream rest() {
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
  public boolean nextLine() {
    kept = next;
    if (position() < unreadTo) {
      next = (int) (unreadTo - base);
      return true;
    }
    while (true) {
      int found = next < scanned ? lineEndBefore(scanned) : -1;
      found = found < 0 && next < valid ? scanner.lineEndFrom(next) : found;
      next = found < 0 ? valid : found;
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

  /** The first line end from {@code next} on, in text that is being read again, or -1. */
  private int lineEndBefore(int stop) {
    for (int at = next; at < stop; at++) {
      if (lineEnds.endsLine(buffer[at], false)) {
        return at;
      }
    }
    return -1;
  }

  /** Moves past the next byte and gives it, or -1 at the end. */
  public int nextByte() {
    return fill() ? buffer[next++] & 0xFF : -1;
  }

  /** Moves to a kept position, for a reader that does not go on with {@link #nextLine}. */
  public void seek(long position) {
    next = (int) (position - base);
  }

  /** Moves past the text that has come, without waiting for more. */
  public void skipBuffered() {
    next = valid;
  }

  /** Moves past some more text, unless its end or a fault comes next. */
  public boolean skipSome() {
    try {
      boolean more = fill();
      next = valid;
      return more;
    } catch (Failure laterFault) {
      return false;
    }
  }

  /** Pushes the current line back, so that {@link #nextLine} returns it again. */
  public void unread() {
    unreadTo = position();
    next = kept;
  }

  /** Moves past all the text that is left, and gives it. */
  public String readAll() {
    kept = next;
    do {
      next = valid;
    } while (fill());
    return new String(buffer, kept, next - kept, StandardCharsets.UTF_8);
  }

  /** The line that {@link #nextLine} passed, without its end. */
  public String lineText() {
    int stop = next;
    if (stop > kept && buffer[stop - 1] == '\n') {
      stop -= stop - 1 > kept && buffer[stop - 2] == '\r' ? 2 : 1;
    } else if (stop > kept && buffer[stop - 1] == '\r' && lineEnds == LineEnds.LF_OR_CR) {
      stop--;
    }
    return new String(buffer, kept, stop - kept, StandardCharsets.UTF_8);
  }

  /** Starts a document: what lies before {@code position} is no longer needed. */
  public void keepFrom(long position) {
    kept = (int) (position - base);
  }

  public long keptFrom() {
    return base + kept;
  }

  /** The position of the next byte to be handed out. */
  public long position() {
    return base + next;
  }

  public byte byteAt(long position) {
    return buffer[(int) (position - base)];
  }

  public void copy(long from, byte[] into, int offset, int length) {
    System.arraycopy(buffer, (int) (from - base), into, offset, length);
  }

  public byte[] bytes(long from, long to) {
    return Arrays.copyOfRange(buffer, (int) (from - base), (int) (to - base));
  }

  /** The line of a kept position, from 1. It counts, so it is meant for messages. */
  public long lineAt(long position) {
    if (position == 0) {
      return firstLine;
    }
    // Going on from the last answer keeps a text of many bad lines linear.
    boolean onwards = askedAt > Math.max(base, 0) && askedAt <= position;
    askedLine =
        onwards
            ? askedLine + linesBetween(askedAt, position)
            : line - linesBetween(position, base + valid);
    askedAt = position;
    return askedLine;
  }

  private int linesBetween(long from, long to) {
    int count = 0;
    for (int i = (int) (from - base); i < to - base; i++) {
      count += lineEnds.endsLine(buffer[i], (i > 0 ? buffer[i - 1] : before) == '\r') ? 1 : 0;
    }
    return count;
  }

  /** The column of a kept position, in code points from 1. */
  public long columnAt(long position) {
    long column = 1;
    for (int i = (int) (position - base) - 1; i >= 0; i--) {
      if (buffer[i] == '\n') {
        return column;
      }
      column += Utf8Scanner.isContinuation(buffer[i]) ? 0 : 1;
    }
    return column + baseColumn;
  }

  public String origin() {
    return origin;
  }

  public Failure malformed(String what) {
    Failure failure = new Failure(Kind.MALFORMED_DATA, origin + ": " + what);
    Compression packing = packing();
    return packing == Compression.NONE
        ? failure
        : failure.with(
            Note.HELP,
            "it is compressed: write `file(p, compression = \"" + packing.label() + "\")`");
  }

  /** The compression whose magic number the text starts with. */
  private Compression packing() {
    return base == 0 && line == 1 && end > 1
        ? Compression.ofStart(buffer[0], buffer[1])
        : Compression.NONE;
  }

  /** Reads until there is more to hand out, and says whether there is. */
  private boolean fill() {
    if (fillUnlessInvalid() && next == valid) {
      throw notText();
    }
    return next < valid;
  }

  private void readMore() {
    Guard.poll();
    makeRoom();
    try {
      int count = source.read(buffer, end, Math.min(READ_BYTES, buffer.length - end));
      ended = count < 0;
      end += Math.max(count, 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (Failure failure) {
      sourceFailed = true;
      throw failure;
    }
    validate();
    if (atStart && valid > 0) {
      atStart = false;
      skipByteOrderMark();
    }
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
    base += kept;
    next -= kept;
    valid -= kept;
    scanned = Math.max(0, scanned - kept);
    end = length;
    kept = 0;
  }

  private void validate() {
    valid = scanner.scan(buffer, valid, end);
    line += scanner.lineCount();
  }

  private Failure notText() {
    Failure failure = malformed("not " + declared.name() + " text at line " + line);
    if (!declared.equals(StandardCharsets.UTF_8) || packing() != Compression.NONE) {
      return failure;
    }
    // Only the byte order mark of UTF-16 puts FE or FF first.
    boolean wide = atStart && (buffer[0] & 0xFE) == 0xFE;
    String likely = wide ? "utf-16" : "windows-1252";
    return failure.with(
        Note.HELP, "name its encoding, such as `file(p, encoding = \"" + likely + "\")`");
  }
}
