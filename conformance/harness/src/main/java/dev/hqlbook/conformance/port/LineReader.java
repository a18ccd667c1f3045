package dev.hqlbook.conformance.port;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Optional;

/** Cuts a stream into lines that end in LF or CRLF, and never holds much more than its limit. */
public final class LineReader {
  /** A line has more bytes than the limit. The reader is of no use afterwards. */
  public static final class TooLong extends IOException {
    TooLong(int limit) {
      super("a line is longer than " + limit + " bytes");
    }
  }

  private final InputStream in;
  private final int limit;
  private final byte[] buffer = new byte[1 << 16];
  private int start;
  private int end;

  /** The limit is in bytes, and does not count the line's ending. */
  public LineReader(InputStream in, int limit) {
    this.in = in;
    this.limit = limit;
  }

  /** The next line without its ending; empty at the end, where a partial line is dropped. */
  public Optional<byte[]> next() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    boolean endsInReturn = false;
    while (start < end || fill()) {
      int stop = start;
      while (stop < end && buffer[stop] != '\n') {
        stop++;
      }
      if (stop > start) {
        line.write(buffer, start, stop - start);
        endsInReturn = buffer[stop - 1] == '\r';
      }
      int length = line.size() - (endsInReturn ? 1 : 0);
      if (length > limit) {
        throw new TooLong(limit);
      }
      start = Math.min(stop + 1, end);
      if (stop < end) {
        byte[] bytes = line.toByteArray();
        return Optional.of(endsInReturn ? Arrays.copyOf(bytes, length) : bytes);
      }
    }
    return Optional.empty();
  }

  private boolean fill() throws IOException {
    start = 0;
    end = Math.max(0, in.read(buffer));
    return end > 0;
  }
}
