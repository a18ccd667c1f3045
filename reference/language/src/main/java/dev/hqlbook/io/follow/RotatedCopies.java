package dev.hqlbook.io.follow;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the copy that copytruncate made of a followed file. See {@code book/io/following.md}. */
final class RotatedCopies {
  private RotatedCopies() {}

  /**
   * Opens a file beside {@code file}, whose name starts with its name, and which has the bytes
   * {@code seen} before {@code position}. Returns null if there is none.
   *
   * @param since when those bytes were written; an older file only happens to have them too
   */
  static @Nullable FileChannel find(Path file, long position, byte[] seen, FileTime since) {
    String name = String.valueOf(file.getFileName());
    try (DirectoryStream<Path> folder = Files.newDirectoryStream(file.getParent())) {
      for (Path other : folder) {
        if (String.valueOf(other.getFileName()).startsWith(name)
            && Files.isRegularFile(other)
            && !Files.isSameFile(other, file)
            && Files.getLastModifiedTime(other).compareTo(since) >= 0
            && holds(other, position, seen)) {
          return FileChannel.open(other);
        }
      }
    } catch (IOException | DirectoryIteratorException unreadable) {
      // The follow goes on as it does where no copy was made.
    }
    return null;
  }

  private static boolean holds(Path file, long position, byte[] seen) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      return Arrays.equals(seen, FileMark.before(channel, position, FileMark.SEEN));
    }
  }
}
