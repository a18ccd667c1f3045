package dev.hqlbook.tools.cli;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookConfig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Waits for a book to change. It polls sizes and times, which also works in containers and on
 * network drives, and with editors that save by renaming.
 */
final class Watcher {
  private static final long POLL_MILLIS = 200;

  private final List<Path> roots;
  private final List<Path> ignored;
  private Map<Path, String> seen;

  /** Watches books and single files, but not the {@code ignored} files, which the caller writes. */
  Watcher(List<Path> watched, List<Path> ignored) {
    this.roots = watched.stream().flatMap(Watcher::withItsBook).map(Watcher::full).toList();
    this.ignored = ignored.stream().map(Watcher::full).toList();
    this.seen = look();
  }

  /** Returns once something differs from what it was at the last return. */
  void awaitChange() throws InterruptedException {
    Map<Path, String> before = seen;
    while (seen.equals(before)) {
      Thread.sleep(POLL_MILLIS);
      seen = look();
    }
  }

  private static Stream<Path> withItsBook(Path path) {
    Path root = Book.rootOf(path);
    return Stream.of(path, root.resolve(Book.SHARED), root.resolve(BookConfig.FILE));
  }

  private Map<Path, String> look() {
    Map<Path, String> stamps = new HashMap<>();
    for (Path root : roots) {
      try (Stream<Path> files = Files.walk(root.toRealPath())) {
        for (Path file : files.filter(this::counts).toList()) {
          stamps.put(file, Files.size(file) + " " + Files.getLastModifiedTime(file));
        }
      } catch (IOException | UncheckedIOException e) {
        // A file may be gone for good, or for the moment that saving it takes.
        stamps.put(root, "unreadable");
      }
    }
    return stamps;
  }

  /** Whether a file is watched. Dot files are not, since editors keep swap and lock files there. */
  private boolean counts(Path file) {
    return Files.isRegularFile(file)
        && !ignored.contains(file)
        && !file.getFileName().toString().startsWith(".")
        && !file.toString().contains("/.git/");
  }

  /** The real path, also of a file that is still to be written. */
  private static Path full(Path path) {
    Path absolute = path.toAbsolutePath().normalize();
    try {
      return absolute.toRealPath();
    } catch (IOException e) {
      Path parent = absolute.getParent();
      return parent == null ? absolute : full(parent).resolve(absolute.getFileName());
    }
  }
}
