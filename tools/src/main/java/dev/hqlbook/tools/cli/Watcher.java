package dev.hqlbook.tools.cli;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookConfig;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.BookHome;
import dev.hqlbook.conformance.book.Chapter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Waits for a book to change. It polls sizes and times, which also works in containers and on
 * network drives, and with editors that save by renaming.
 */
final class Watcher {
  private static final long POLL_MILLIS = 200;

  private final List<Path> books;
  private final Set<Path> roots = new HashSet<>();
  private final List<Path> ignored;
  private Map<Path, String> seen;

  /**
   * Watches books and their settings, and {@code others} that are no books, but not the {@code
   * ignored} files, which the caller writes.
   */
  Watcher(List<Path> watched, List<Path> others, List<Path> ignored) {
    others.stream().map(Watcher::full).forEach(roots::add);
    this.books =
        watched.stream()
            .filter(p -> Files.isDirectory(p) || Book.isMarkdown(p.toString()))
            .toList();
    watched.stream().flatMap(Watcher::withItsBook).map(Watcher::full).forEach(roots::add);
    this.ignored = ignored.stream().map(Watcher::full).toList();
    this.seen = look();
  }

  /** Returns once something differs from what it was at the last return. */
  void awaitChange() throws InterruptedException {
    if (look().equals(seen)) {
      watchIncludes();
      look().forEach(seen::putIfAbsent);
    }
    Map<Path, String> before = seen;
    while (seen.equals(before)) {
      Thread.sleep(POLL_MILLIS);
      seen = look();
    }
  }

  private static Stream<Path> withItsBook(Path path) {
    try {
      BookHome home = BookHome.of(path);
      return Stream.of(
          path.equals(home.folder()) ? home.root() : path,
          home.root().resolve(Book.SHARED),
          home.folder().resolve(BookConfig.FILE),
          home.folder().resolve(BookHome.SETTINGS));
    } catch (BookException e) {
      // The run reports the broken settings, and mending them must start another.
      return Stream.of(path, path.resolveSibling(BookConfig.FILE));
    }
  }

  /** Adds the files that the books include now, which may lie outside their folders. */
  private void watchIncludes() {
    for (Path book : books) {
      try {
        for (Chapter chapter : Book.read(book).chapters()) {
          if (!chapter.origins().isPlain()) {
            chapter.origins().files().keySet().forEach(file -> roots.add(full(file)));
          }
        }
      } catch (BookException e) {
        // The run has reported it, and the files of the last sound reading stay watched.
      }
    }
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

  /**
   * Whether a file is watched. Dot files are only if named, since editors keep swap files there.
   */
  private boolean counts(Path file) {
    return Files.isRegularFile(file)
        && !ignored.contains(file)
        && (roots.contains(file) || !file.getFileName().toString().startsWith("."))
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
