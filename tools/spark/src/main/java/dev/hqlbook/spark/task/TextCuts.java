package dev.hqlbook.spark.task;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.stream.Flow;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/**
 * Finds where the documents of a text are likely to start, with no look at what lies far before.
 *
 * <p>A guess may be wrong, but never unnoticed. A range that starts at a document and decodes
 * cleanly also ends at one, which proves the next cut right. After a wrong cut the range before it
 * fails, and the driver reads the file in order.
 */
final class TextCuts {
  private static final int LONGEST_OPENING = 1 << 20;
  private static final int QUOTE_WINDOW = 1 << 18;
  private static final String SEPARATORS = ",;\t|\r\n";

  /**
   * The start of a file: its header, if any, and at least one document. It is put before each later
   * range, so that the decoder learns the same dialect and columns.
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Opening(byte[] bytes, int documents) {}

  private final FileChannel channel;
  private final long size;
  private final Format format;

  TextCuts(FileChannel channel, long size, Format format) {
    this.channel = channel;
    this.size = size;
    this.format = format;
  }

  /** The file's opening, or null if the file must be read whole. */
  @Nullable Opening opening() throws IOException {
    if (!startsPlainly()) {
      return null;
    }
    for (long end = after(1);
        end < Math.min(size, LONGEST_OPENING);
        end = after(end + 1 + end / 4)) {
      byte[] bytes = bytes(0, end);
      try {
        FormatInput input = FormatInput.of("", new ByteArrayInputStream(bytes)).cutShort(true);
        int documents = Flow.live(() -> format.decode(input)).toList().size();
        if (documents > 0) {
          return new Opening(bytes, documents);
        }
      } catch (Failure cutTooSoon) {
        // A longer opening may decode.
      }
    }
    return null;
  }

  /**
   * Not with the mark of UTF-16 or UTF-32, and not with a JSON array whose members may be wanted.
   */
  private boolean startsPlainly() throws IOException {
    for (byte unit : bytes(0, Math.min(size, 1 << 12))) {
      if (unit == 0 || unit == (byte) 0xFF || (unit == '[' && format.givesMembers())) {
        return false;
      } else if (unit == '{' && format.givesMembers()) {
        return true;
      }
    }
    return !format.givesMembers();
  }

  /**
   * The first likely start of a document at or after a position above 0, or else the file's end.
   */
  long after(long position) throws IOException {
    long at = position - 1;
    boolean quotes = format.isDelimited();
    boolean inQuotes = quotes && at > 0 && isInQuotes(at);
    boolean indents = format.name().equals("Json");
    InputStream text = new BufferedInputStream(new FileRange(channel, at, size));
    long firstLine = size;
    boolean lineStarts = false;
    for (int unit = text.read(); unit >= 0; unit = text.read(), at++) {
      firstLine = lineStarts ? Math.min(firstLine, at) : firstLine;
      if (lineStarts && !inQuotes && !(indents && " \t\r\n}],\"".indexOf(unit) >= 0)) {
        return at;
      } else if (inQuotes && at - firstLine > QUOTE_WINDOW) {
        break;
      }
      inQuotes ^= quotes && unit == '"';
      lineStarts = unit == '\n';
    }
    // A quote that nothing closes was only text.
    return inQuotes ? firstLine : size;
  }

  /**
   * Goes by the first quote from here on that shows its side: one that opens a cell follows a
   * separator and has text after it, and one that closes a cell is the reverse.
   */
  private boolean isInQuotes(long position) throws IOException {
    byte[] text = bytes(position - 1, Math.min(size, position + QUOTE_WINDOW));
    boolean toggled = false;
    int at = 1;
    while (at < text.length) {
      int end = at;
      while (end < text.length && text[end] == '"') {
        end++;
      }
      if ((end - at) % 2 == 1) {
        boolean opens = SEPARATORS.indexOf(text[at - 1]) >= 0;
        if (text[at - 1] != '"'
            && end < text.length
            && opens != (SEPARATORS.indexOf(text[end]) >= 0)) {
          return opens == toggled;
        }
        toggled = !toggled;
      }
      at = end + 1;
    }
    return false;
  }

  private byte[] bytes(long start, long end) throws IOException {
    return new FileRange(channel, start, end).readAllBytes();
  }
}
