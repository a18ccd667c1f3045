package dev.hqlbook.format.utf8;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.hqlbook.runtime.Guard;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The growable UTF-8 buffer that every text encoder writes to. */
public final class Utf8Output {
  /** The number of bytes at which a batch is written out. */
  public static final int BATCH_BYTES = 1 << 16;

  private static final int SMALL = 256;
  private static final int LONGEST_LONG = 20;

  private final @Nullable OutputStream spill;
  private byte[] bytes = new byte[SMALL];
  private int size;

  /** A buffer that holds all that is put into it. */
  public Utf8Output() {
    this(null);
  }

  private Utf8Output(@Nullable OutputStream spill) {
    this.spill = spill;
  }

  /** A buffer that, rather than grow large, writes all but its final line feeds to a stream. */
  public static Utf8Output spillingTo(OutputStream out) {
    return new Utf8Output(out);
  }

  public void put(char ascii) {
    reserve(1);
    bytes[size++] = (byte) ascii;
  }

  /** Puts some of what another output holds. */
  public void put(Utf8Output other, int from, int to) {
    put(other.bytes, from, to);
  }

  public void put(byte[] utf8) {
    put(utf8, 0, utf8.length);
  }

  /** Puts some whole characters. */
  public void put(byte[] utf8, int from, int to) {
    reserve(to - from);
    System.arraycopy(utf8, from, bytes, size, to - from);
    size += to - from;
  }

  public void put(String text) {
    put(text, 0, text.length());
  }

  /** Half a surrogate pair, which only a JSON or YAML escape can bring, becomes U+FFFD. */
  public void put(String text, int from, int to) {
    int at = from;
    while (at < to) {
      char unit = text.charAt(at);
      if (unit < 0x80 && size < bytes.length) {
        bytes[size++] = (byte) unit;
        at++;
      } else {
        int point = text.codePointAt(at);
        putCodePoint(point);
        at += Character.charCount(point);
      }
    }
  }

  /**
   * Puts ASCII from {@code from} on, up to the first character that is not marked in {@code plain},
   * and gives the index of that one.
   */
  public int putWhile(boolean[] plain, String text, int from) {
    int length = text.length();
    reserve(length - from);
    byte[] into = bytes;
    int shift = size - from;
    int at = from;
    for (; at < length; at++) {
      char unit = text.charAt(at);
      if (unit >= plain.length || !plain[unit]) {
        break;
      }
      into[shift + at] = (byte) unit;
    }
    size = shift + at;
    return at;
  }

  public void putCodePoint(int point) {
    reserve(4);
    if (point < 0x80) {
      bytes[size++] = (byte) point;
      return;
    }
    int whole = isHalfAPair(point) ? 0xFFFD : point;
    int following = whole < 0x800 ? 1 : whole < 0x10000 ? 2 : 3;
    bytes[size++] = (byte) ((0xFF80 >> following) | (whole >> (6 * following)));
    for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
      bytes[size++] = (byte) (0x80 | ((whole >> shift) & 0x3F));
    }
  }

  public static boolean isHalfAPair(int point) {
    return point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE;
  }

  public void putLong(long number) {
    reserve(LONGEST_LONG);
    size = NumberOutput.outputLong(number, bytes, size);
  }

  /** Ends the line and indents the next. */
  public void newLine(int spaces) {
    reserve(spaces + 1);
    bytes[size++] = '\n';
    Arrays.fill(bytes, size, size + spaces, (byte) ' ');
    size += spaces;
  }

  public int capacity() {
    return bytes.length;
  }

  public int size() {
    return size;
  }

  /** Truncates the buffer to {@code length} bytes. */
  public void cutTo(int length) {
    size = length;
  }

  public void dropFinalLineFeeds() {
    while (size > 0 && bytes[size - 1] == '\n') {
      size--;
    }
  }

  /** Empties the buffer into a stream. If that fails, the bytes are not offered to it again. */
  public void moveTo(OutputStream out) throws IOException {
    int length = size;
    size = 0;
    if (length > 0) {
      out.write(bytes, 0, length);
    }
  }

  /** Releases the memory of an empty buffer, since thousands of writers may be idle at once. */
  public void shrink() {
    if (size == 0 && bytes.length > SMALL) {
      bytes = new byte[SMALL];
    }
  }

  public byte[] toBytes() {
    return Arrays.copyOf(bytes, size);
  }

  @Override
  public String toString() {
    return new String(bytes, 0, size, StandardCharsets.UTF_8);
  }

  private void reserve(int count) {
    if (count > bytes.length - size) {
      makeRoom(count);
    }
  }

  private void makeRoom(int count) {
    // Small writes do not poll: the `]` that closes a file is written after a stop is requested.
    if (spill != null || size > BATCH_BYTES) {
      Guard.poll();
    }
    if (spill != null && size >= BATCH_BYTES / 2) {
      int all = size;
      dropFinalLineFeeds();
      int held = all - size;
      try {
        moveTo(spill);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      Arrays.fill(bytes, 0, held, (byte) '\n');
      size = held;
    }
    long needed = (long) size + count;
    if (needed > bytes.length) {
      Guard.requireCharacters(needed);
      bytes = Arrays.copyOf(bytes, (int) Math.max(needed, Math.min(2L * bytes.length, 1 << 30)));
    }
  }
}
