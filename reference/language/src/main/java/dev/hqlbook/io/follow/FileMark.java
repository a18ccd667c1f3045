package dev.hqlbook.io.follow;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A position in a file, with the identity and preceding bytes that reveal a later rotation or
 * truncation. See {@code book/io/following.md}.
 */
final class FileMark {
  /** How many bytes before a position are compared, to notice a file truncated and refilled. */
  static final int SEEN = 4096;

  private final Path path;
  private final @Nullable Object identity;
  private final long position;
  private final byte[] seen;

  private FileMark(Path path, @Nullable Object identity, long position, byte[] seen) {
    this.path = path;
    this.identity = identity;
    this.position = position;
    this.seen = seen;
  }

  static FileMark atStart(Path path) {
    return new FileMark(path, null, 0, new byte[0]);
  }

  static FileMark atEnd(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      long size = channel.size();
      return new FileMark(path, identify(path), size, before(channel, size, SEEN));
    } catch (NoSuchFileException notYet) {
      return atStart(path);
    }
  }

  Path path() {
    return path;
  }

  /** The position, or 0 if the open file is another or has been rewritten. */
  long positionIn(FileChannel channel, Object itsIdentity) throws IOException {
    boolean same =
        itsIdentity.equals(identity) && Arrays.equals(seen, before(channel, position, SEEN));
    return same ? position : 0;
  }

  static Object identify(Path path) throws IOException {
    return identify(Files.readAttributes(path, BasicFileAttributes.class));
  }

  static Object identify(BasicFileAttributes attributes) {
    return Objects.requireNonNullElse(attributes.fileKey(), attributes.creationTime());
  }

  /** Up to {@code most} bytes that end at {@code position}; fewer if the file is shorter. */
  static byte[] before(FileChannel channel, long position, int most) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate((int) Math.min(position, most));
    long start = position - bytes.capacity();
    int count = 0;
    while (bytes.hasRemaining() && count >= 0) {
      count = channel.read(bytes, start + bytes.position());
    }
    return Arrays.copyOf(bytes.array(), bytes.position());
  }
}
