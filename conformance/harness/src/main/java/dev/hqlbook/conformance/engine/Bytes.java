package dev.hqlbook.conformance.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Bytes as a value: immutable, and equal when their content is. */
public final class Bytes {
  /** No bytes. */
  public static final Bytes EMPTY = new Bytes(new byte[0]);

  private final byte[] content;

  private Bytes(byte[] content) {
    this.content = content;
  }

  /** A copy of the array. */
  public static Bytes of(byte[] content) {
    return new Bytes(content.clone());
  }

  /** The text in UTF-8. */
  public static Bytes of(String text) {
    return new Bytes(text.getBytes(UTF_8));
  }

  /** The number of bytes. */
  public int size() {
    return content.length;
  }

  /** Whether there is no byte. */
  public boolean isEmpty() {
    return content.length == 0;
  }

  /** A copy that the caller may change. */
  public byte[] toArray() {
    return content.clone();
  }

  /** The bytes read as UTF-8, with U+FFFD for those that are not. */
  public String text() {
    return new String(content, UTF_8);
  }

  /** The bytes from {@code start} up to, but without, {@code end}. */
  public Bytes slice(int start, int end) {
    return new Bytes(Arrays.copyOfRange(content, start, end));
  }

  /** These bytes, then the other's. */
  public Bytes concat(Bytes other) {
    if (isEmpty() || other.isEmpty()) {
      return isEmpty() ? other : this;
    }
    byte[] both = Arrays.copyOf(content, size() + other.size());
    System.arraycopy(other.content, 0, both, size(), other.size());
    return new Bytes(both);
  }

  /** Whether the last byte is a line feed. */
  public boolean endsLine() {
    return !isEmpty() && content[content.length - 1] == '\n';
  }

  /** The number of line feeds. */
  public int lineFeeds() {
    int count = 0;
    for (byte b : content) {
      count += b == '\n' ? 1 : 0;
    }
    return count;
  }

  /** The first {@code count} lines, with their line feeds. */
  public Bytes head(int count) {
    int end = 0;
    for (int left = count; left > 0 && end < content.length; end++) {
      left -= content[end] == '\n' ? 1 : 0;
    }
    return slice(0, end);
  }

  /** The lines, each with its line feed if it has one. */
  public List<Bytes> lines() {
    List<Bytes> lines = new ArrayList<>();
    int start = 0;
    for (int i = 0; i < content.length; i++) {
      if (content[i] == '\n' || i == content.length - 1) {
        lines.add(slice(start, i + 1));
        start = i + 1;
      }
    }
    return lines;
  }

  /** The number of bytes at the start that the other has too. */
  public int commonPrefix(Bytes other) {
    int first = Arrays.mismatch(content, other.content);
    return first < 0 ? content.length : first;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Bytes bytes && Arrays.equals(content, bytes.content);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(content);
  }

  @Override
  public String toString() {
    return text();
  }
}
