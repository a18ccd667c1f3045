package dev.hqlbook.io.follow;

import static dev.hqlbook.io.follow.FileMark.SEEN;
import static dev.hqlbook.io.follow.FileMark.before;

import dev.hqlbook.format.Format;
import dev.hqlbook.host.Feed;
import dev.hqlbook.runtime.Guard;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one followed file, under whatever name it now has. They end at a truncation. See
 * {@code book/io/following.md}.
 */
final class Generation implements Feed {
  /** How many bytes are searched for a header, or for the start of an unfinished line. */
  private static final int WINDOW = 1 << 20;

  private static final byte[] NOTHING = {};

  private final FileChannel channel;
  private final Object identity;
  private final Path path;
  private final Format format;

  /** Where the content starts, after any hole. */
  private long start;

  /** When the file had last changed as it was last read. */
  private FileTime modified;

  /** The copy that copytruncate made, while its unread end is being read. */
  private @Nullable FileChannel copy;

  private long position;
  private long largest;

  /** The file's size when a read last returned nothing. */
  private long rested = -1;

  /** Where a truncation cut a line, or -1. A hole that ends there is followed by the rest. */
  private long cut = -1;

  private byte[] seen = NOTHING;
  private boolean midLine;
  private boolean dropsLine;
  private boolean truncated;

  /** Whether a copy ended inside a line, so that the new content starts with that line's rest. */
  private boolean copyCutLine;

  /** The CSV header that a new decoder reads first, or null while it is unknown. */
  private byte @Nullable [] header;

  /** The header before a truncation, until the first line shows whether there is a new one. */
  private byte @Nullable [] formerHeader;

  Generation(FileChannel channel, Object identity, Format format, FileMark mark)
      throws IOException {
    this.channel = channel;
    this.identity = identity;
    this.path = mark.path();
    this.modified = modified();
    this.format = format;
    long marked = mark.positionIn(channel, identity);
    if (marked > 0 && format.isDelimited()) {
      skipHole();
    }
    moveTo(Math.max(marked, start));
    findHeader();
    start = isAfterHole() ? position : start;
    midLine = lastByte() != '\n';
  }

  Object identity() {
    return identity;
  }

  long position() {
    return position;
  }

  long size() throws IOException {
    return channel.size();
  }

  /** Whether the file has grown or shrunk since it was last read to its end. */
  boolean hasChanged() throws IOException {
    long size = channel.size();
    return size != position && size != rested;
  }

  /** How many bytes the file was seen to hold that have not been read. */
  long unread() {
    return Math.max(0, largest - position);
  }

  /** The last byte that was read, or a line feed if none has been. */
  int lastByte() {
    return midLine || position == start || seen.length == 0 ? '\n' : seen[seen.length - 1];
  }

  /** Starts again from the top, after {@link #read} has found it truncated. */
  void restart() {
    formerHeader = header != null ? header : formerHeader;
    cut = lastByte() == '\n' ? -1 : position;
    rested = -1;
    header = null;
    start = 0;
    position = 0;
    largest = 0;
    seen = NOTHING;
    midLine = false;
    dropsLine = copyCutLine && format.acceptsAnyLine();
    truncated = true;
  }

  /** Goes back to the second line, once, if the first may be the rest of one that was cut. */
  boolean dropFirstLine() throws IOException {
    if (!truncated) {
      return false;
    }
    truncated = false;
    dropsLine = true;
    moveTo(start);
    return true;
  }

  /** Notes that a document of this content has been decoded. */
  void delivered() {
    truncated = false;
  }

  /**
   * What a new decoder must read before the next bytes, or null while that is unknown.
   *
   * @param continues whether a first line is a row under an earlier header
   */
  byte @Nullable [] opening(BiPredicate<byte[], byte[]> continues) throws IOException {
    if (formerHeader != null) {
      skipHole();
      long size = channel.size();
      byte[] top = top(size);
      int end = lineEnd(top);
      if (end < 0 && top.length < WINDOW) {
        rested = size;
        return null;
      }
      header =
          end > 0 && continues.test(formerHeader, Arrays.copyOf(top, end)) ? formerHeader : null;
      formerHeader = null;
      dropsLine |= copyCutLine && header != null;
    }
    copyCutLine = false;
    if (format.isDelimited() && header == null) {
      midLine = false;
      moveTo(start);
    }
    return header == null ? NOTHING : header;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    if (copy == null && position == start && isIntact()) {
      skipHole();
    }
    if (midLine && isIntact()) {
      settleLine();
    }
    FileChannel source = copy != null ? copy : channel;
    long size = source.size();
    FileTime changed = size > position ? modified() : modified;
    int count = midLine ? 0 : source.read(ByteBuffer.wrap(buffer, offset, length), position);
    // Checked after the read, so that bytes written after a truncation are never returned.
    if (copy == null && !isIntact()) {
      copy = midLine ? null : RotatedCopies.find(path, position, seen, modified);
      return copy == null ? -1 : read(buffer, offset, length);
    } else if (copy != null && count <= 0) {
      copy.close();
      copy = null;
      copyCutLine = lastByte() != '\n';
      return -1;
    }
    modified = changed;
    largest = Math.max(largest, size);
    if (count <= 0) {
      rested = size;
      return 0;
    }
    if (dropsLine && copy == null) {
      int end = lineEnd(Arrays.copyOfRange(buffer, offset, offset + count));
      dropsLine = end < 0;
      cut = -1;
      start = position + (dropsLine ? count : end);
      moveTo(start);
      return read(buffer, offset, length);
    }
    position += count;
    int fresh = Math.min(count, SEEN);
    int kept = Math.min(seen.length, SEEN - fresh);
    seen = Arrays.copyOfRange(seen, seen.length - kept, seen.length + fresh);
    System.arraycopy(buffer, offset + count - fresh, seen, kept, fresh);
    if (copy == null && position - count - start < WINDOW) {
      findHeader();
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    if (copy != null) {
      copy.close();
    }
    channel.close();
  }

  private FileTime modified() throws IOException {
    try {
      return Files.getLastModifiedTime(path);
    } catch (NoSuchFileException movedAway) {
      return FileTime.fromMillis(0);
    }
  }

  private boolean isIntact() throws IOException {
    return Arrays.equals(seen, before(channel, position, SEEN));
  }

  private void moveTo(long place) throws IOException {
    position = place;
    seen = before(channel, position, SEEN);
  }

  /** Skips the NULs that a writer leaves when it keeps its offset across a truncation. */
  private void skipHole() throws IOException {
    ByteBuffer block = ByteBuffer.allocate(1 << 16);
    start = channel.size() < start ? 0 : start;
    int zeros = 0;
    while (zeros == block.position() && channel.read(block.clear(), start) > 0) {
      Guard.poll();
      zeros = 0;
      while (zeros < block.position() && block.get(zeros) == 0) {
        zeros++;
      }
      start += zeros;
    }
    dropsLine |= start == cut;
    moveTo(start);
  }

  /**
   * Handles a tap that began inside a line. The line is skipped if only its line end follows, and
   * is read whole if more text does. Nothing changes until the next bytes show which.
   */
  private void settleLine() throws IOException {
    ByteBuffer next = ByteBuffer.allocate(2);
    int count = channel.read(next, position);
    if (count <= 0 || (count == 1 && next.get(0) == '\r')) {
      return;
    }
    if (next.get(0) == '\n' || (next.get(0) == '\r' && next.get(1) == '\n')) {
      position += next.get(0) == '\n' ? 1 : 2;
    } else {
      byte[] line = before(channel, position, WINDOW);
      for (int i = line.length - 1; i >= 0 && line[i] != '\n' && line[i] != 0; i--) {
        position--;
      }
      start = isAfterHole() ? position : start;
    }
    moveTo(position);
    midLine = false;
  }

  private boolean isAfterHole() throws IOException {
    return Arrays.equals(before(channel, position, 1), new byte[1]);
  }

  private void findHeader() throws IOException {
    if (format.isDelimited() && header == null && position > start) {
      byte[] top = top(position);
      int length = format.headerLength(top);
      header = length < 0 ? null : Arrays.copyOf(top, length);
    }
  }

  /** The first bytes of the content, up to {@code end}. */
  private byte[] top(long end) throws IOException {
    int length = (int) Math.max(0, Math.min(end - start, WINDOW));
    return before(channel, start + length, length);
  }

  /** The length of the first line with its line feed, or -1. */
  private static int lineEnd(byte[] bytes) {
    for (int i = 0; i < bytes.length; i++) {
      if (bytes[i] == '\n') {
        return i + 1;
      }
    }
    return -1;
  }
}
