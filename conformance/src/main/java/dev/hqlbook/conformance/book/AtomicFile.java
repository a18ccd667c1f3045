package dev.hqlbook.conformance.book;

import dev.hqlbook.conformance.engine.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;

/** Writes a file whole or not at all. */
public final class AtomicFile {
  private AtomicFile() {}

  /**
   * Replaces a file, keeping its permissions and any link to it, or creates it and its folder.
   *
   * @throws BookException if that fails, in which case the old file is as it was
   */
  public static void write(Path file, Bytes content) {
    try {
      boolean exists = Files.exists(file);
      if (exists && !Files.isRegularFile(file)) {
        // A device or a pipe, such as /dev/stdout, is written to and never replaced.
        Files.write(file, content.toArray());
        return;
      }
      Path target = exists ? file.toRealPath() : file.toAbsolutePath();
      if (!Files.isDirectory(target.resolveSibling(""))) {
        Files.createDirectories(target.resolveSibling(""));
      }
      String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
      Path draft = target.resolveSibling(".hql-book-" + unique + ".tmp");
      try {
        Files.write(
            draft, content.toArray(), StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
        if (exists && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
          Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
        }
        Files.move(
            draft, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw BookException.of(file, e);
    }
  }
}
