package dev.hqlbook.io.fs;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Creates and syncs directories, so that new names survive a power cut. See {@code
 * book/sink/guarantees.md}.
 */
public final class Directories {
  private Directories() {}

  /** Makes a directory and those above it, unless it is there or is a link to one. */
  public static void create(Path directory) throws IOException {
    Path parent = directory.getParent();
    if (parent == null || Files.isDirectory(directory)) {
      return;
    }
    create(parent);
    try {
      Files.createDirectory(directory);
    } catch (FileAlreadyExistsException e) {
      // Another run may have just made it.
      if (!Files.isDirectory(directory)) {
        throw e;
      }
    }
    sync(parent);
  }

  /** Returns once the names in a directory are on the disk. */
  public static void sync(Path directory) {
    try (FileChannel channel = FileChannel.open(directory)) {
      channel.force(true);
    } catch (IOException unsupported) {
      // Not every system syncs a directory, and Java does not tell that from a fault.
    }
  }

  /** An unused, hidden name beside {@code file}. */
  public static Path temporaryBeside(Path file) {
    long unique = ThreadLocalRandom.current().nextLong();
    return file.resolveSibling(".hql-" + Long.toHexString(unique) + ".tmp");
  }
}
