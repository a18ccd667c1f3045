package dev.hqlbook.conformance.book;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.include.Origins;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** A text file that the user wrote, with its lines counted as CommonMark counts them. */
public final class SourceText {
  private static final int SIZE_LIMIT = 64 << 20;

  private final Origins origins;
  private final Bytes bytes;
  private final String text;
  private final int[] lineStarts;

  /**
   * Takes the bytes of a file.
   *
   * @throws BookException if they are not UTF-8 text
   */
  public SourceText(Path file, Bytes bytes) {
    this(Origins.plain(file, bytes), bytes);
  }

  /** Takes a chapter's text with its includes expanded. */
  public SourceText(Origins origins, Bytes bytes) {
    this.origins = origins;
    this.bytes = bytes;
    byte[] content = bytes.toArray();
    this.lineStarts = lineStarts(content);
    String decoded = bytes.text();
    int wrong = Arrays.mismatch(content, decoded.getBytes(UTF_8));
    if (wrong >= 0) {
      throw fault(lineAt(wrong), "not UTF-8; save the file in that encoding");
    }
    int nul = decoded.indexOf(0);
    if (nul >= 0) {
      int offset = decoded.substring(0, nul).getBytes(UTF_8).length;
      throw fault(lineAt(offset), "a NUL byte; save the file as UTF-8, and write NUL as \\x00");
    }
    this.text = withoutMark(decoded);
  }

  /** Reads a file, or says why not in a {@link BookException}. */
  public static SourceText read(Path file) {
    return new SourceText(file, readBytes(file));
  }

  static Bytes readBytes(Path file) {
    try {
      if (Files.size(file) > SIZE_LIMIT) {
        throw new BookException(file + ": larger than " + (SIZE_LIMIT >> 20) + " MiB");
      }
      return Bytes.of(Files.readAllBytes(file));
    } catch (IOException e) {
      throw BookException.of(file, e);
    }
  }

  static String withoutMark(String text) {
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  /** Where it was read from. */
  public Path file() {
    return origins.file();
  }

  /** Where its lines were written. */
  public Origins origins() {
    return origins;
  }

  /** The bytes, as they were. */
  public Bytes bytes() {
    return bytes;
  }

  /** The text, without a byte order mark. */
  public String text() {
    return text;
  }

  /** The first byte of a line, counted from 1; past the last line, the size. */
  public int start(int line) {
    return line > lineStarts.length ? bytes.size() : lineStarts[line - 1];
  }

  /** One line with its line break. */
  public String line(int line) {
    return bytes.slice(start(line), start(line + 1)).text();
  }

  /** An error at a line, named by the file that holds it. */
  public BookException fault(int line, String cause) {
    return new BookException(origins.of(line) + ": " + cause);
  }

  private int lineAt(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  private static int[] lineStarts(byte[] content) {
    int[] starts = new int[64];
    int count = 1;
    for (int i = 0; i < content.length; i++) {
      boolean feedFollows = i + 1 < content.length && content[i + 1] == '\n';
      if (content[i] == '\n' || (content[i] == '\r' && !feedFollows)) {
        starts = count < starts.length ? starts : Arrays.copyOf(starts, 2 * count);
        starts[count++] = i + 1;
      }
    }
    return Arrays.copyOf(starts, count);
  }
}
