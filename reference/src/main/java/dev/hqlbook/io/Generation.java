package dev.hqlbook.io;

import static dev.hqlbook.io.FileMark.SEEN;
import static dev.hqlbook.io.FileMark.before;

import dev.hqlbook.format.Csv;
import dev.hqlbook.format.Format;
import dev.hqlbook.host.Feed;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;

/** The bytes of one followed file, which end when it is truncated or another takes its place. */
final class Generation implements Feed {
  /** So many bytes are searched for a header, or for the start of an unfinished line. */
  private static final int WINDOW = 1 << 20;

  private final Path path;
  private final FileChannel channel;
  private final Object identity;
  private long position;
  private byte[] seen = new byte[0];
  private boolean midLine;

  Generation(Path path, FileChannel channel, Object identity) {
    this.path = path;
    this.channel = channel;
    this.identity = identity;
  }

  /** Moves to the mark, if it is in this content, and gives the header that is then missed. */
  byte[] resume(FileMark mark, Format format) throws IOException {
    position = mark.positionIn(channel, identity);
    seen = before(channel, position, SEEN);
    if (seen.length == 0) {
      return seen;
    }
    midLine = seen[seen.length - 1] != '\n';
    return format instanceof Csv csv ? header(csv) : new byte[0];
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    // Asked first, so that all that the old file got before it was replaced is still read.
    boolean replaced = isReplaced();
    if (!Arrays.equals(seen, before(channel, position, SEEN))) {
      return -1;
    }
    if (midLine && !settleLine()) {
      return replaced ? -1 : 0;
    }
    int count = channel.read(ByteBuffer.wrap(buffer, offset, length), position);
    if (count <= 0) {
      return replaced ? -1 : 0;
    }
    position += count;
    int fresh = Math.min(count, SEEN);
    int kept = Math.min(seen.length, SEEN - fresh);
    seen = Arrays.copyOfRange(seen, seen.length - kept, seen.length + fresh);
    System.arraycopy(buffer, offset + count - fresh, seen, kept, fresh);
    return count;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  /**
   * The tap began inside a line. If that is merely ended, it was old; if it goes on, it is read
   * whole. False while there is no telling.
   */
  private boolean settleLine() throws IOException {
    ByteBuffer next = ByteBuffer.allocate(2);
    int count = channel.read(next, position);
    if (count <= 0 || (count == 1 && next.get(0) == '\r')) {
      return false;
    }
    if (next.get(0) == '\n' || (next.get(0) == '\r' && next.get(1) == '\n')) {
      position += next.get(0) == '\n' ? 1 : 2;
    } else {
      byte[] line = before(channel, position, WINDOW);
      for (int i = line.length - 1; i >= 0 && line[i] != '\n'; i--) {
        position--;
      }
    }
    seen = before(channel, position, SEEN);
    midLine = false;
    return true;
  }

  /** The skipped lines and the header. If those are not whole yet, it starts from the top. */
  private byte[] header(Csv csv) throws IOException {
    byte[] top = before(channel, Math.min(position, WINDOW), WINDOW);
    long skipping = csv.skip();
    boolean wanted = csv.hasHeader();
    boolean quoted = false;
    boolean blank = true;
    int end = 0;
    for (; end < top.length && (skipping > 0 || wanted); end++) {
      if (skipping > 0) {
        skipping -= top[end] == '\n' ? 1 : 0;
      } else {
        quoted ^= top[end] == '"';
        wanted = top[end] != '\n' || quoted || blank;
        blank &= top[end] == '\n' || top[end] == '\r';
      }
    }
    if (skipping > 0 || wanted) {
      position = 0;
      seen = new byte[0];
      midLine = false;
      return seen;
    }
    return Arrays.copyOf(top, end);
  }

  private boolean isReplaced() throws IOException {
    try {
      return !identity.equals(FileMark.identify(path));
    } catch (NoSuchFileException movedAway) {
      // Its writer may go on with it until a new one is made.
      return false;
    }
  }
}
