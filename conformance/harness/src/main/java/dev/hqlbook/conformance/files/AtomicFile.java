package dev.hqlbook.conformance.files;

import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.process.ExitCleanup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;

/** Writes a file atomically: a failure leaves the old content. */
public final class AtomicFile {
  private AtomicFile() {}

  /**
   * Replaces a file, keeping its permissions and any link to it, or creates it and its folder. A
   * device, a pipe and the job summary of GitHub Actions are appended to, since they hold what
   * others wrote.
   *
   * @throws BookException if that fails, in which case the old file is as it was
   */
  public static void write(Path file, Bytes content) {
    try {
      boolean exists = Files.exists(file);
      if (exists && (!Files.isRegularFile(file) || isDescriptor(file) || isJobSummary(file))) {
        Files.write(file, content.toArray(), StandardOpenOption.APPEND);
        return;
      }
      Path target = exists ? file.toRealPath() : file.toAbsolutePath();
      if (!Files.isDirectory(target.resolveSibling(""))) {
        Files.createDirectories(target.resolveSibling(""));
      }
      ExitCleanup.beforeExit(() -> replace(target, exists, content));
    } catch (IOException e) {
      throw BookException.of(file, e);
    }
  }

  private static Path replace(Path target, boolean exists, Bytes content) throws IOException {
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path draft = target.resolveSibling(".hql-book-" + unique + ".tmp");
    try {
      Files.write(draft, content.toArray(), StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
      if (exists && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
      }
      return Files.move(
          draft, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Whether links lead through an open descriptor, as /dev/stdout does to a redirected log. */
  private static boolean isDescriptor(Path file) throws IOException {
    Path link = file.toAbsolutePath();
    while (!link.resolveSibling("").toRealPath().toString().matches("/dev/fd|/proc/.*/fd")) {
      if (!Files.isSymbolicLink(link)) {
        return false;
      }
      link = link.resolveSibling(Files.readSymbolicLink(link));
    }
    return true;
  }

  private static boolean isJobSummary(Path file) throws IOException {
    Path summary =
        file.getFileSystem().getPath(System.getenv().getOrDefault("GITHUB_STEP_SUMMARY", ""));
    return Files.isRegularFile(summary) && Files.isSameFile(summary, file);
  }
}
