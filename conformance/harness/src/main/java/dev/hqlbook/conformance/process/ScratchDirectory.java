package dev.hqlbook.conformance.process;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** A temporary directory for a child, removed at {@link #close} or when the JVM exits. */
public final class ScratchDirectory implements ExitCleanup.Leftover {
  private final Path path;

  private ScratchDirectory(Path path) {
    this.path = path;
  }

  /** A new, empty directory. */
  public static ScratchDirectory create() throws IOException {
    return ExitCleanup.track(
        () -> new ScratchDirectory(Files.createTempDirectory("hql-book-").toRealPath()));
  }

  /** Its real path. */
  public Path path() {
    return path;
  }

  /** Removes it with all in it, whatever permissions the child set. Links are not followed. */
  @Override
  public synchronized void close() {
    Deque<Path> unvisited = new ArrayDeque<>(List.of(path));
    Deque<Path> innermostFirst = new ArrayDeque<>();
    for (Path next = unvisited.poll(); next != null; next = unvisited.poll()) {
      innermostFirst.push(next);
      if (Files.isDirectory(next, NOFOLLOW_LINKS)) {
        unvisited.addAll(unlockAndList(next));
      }
    }
    for (Path file : innermostFirst) {
      try {
        Files.deleteIfExists(file);
      } catch (IOException e) {
        // The rest can still go, and the example's verdict does not depend on it.
      }
    }
    ExitCleanup.forget(this);
  }

  private static List<Path> unlockAndList(Path directory) {
    File file = directory.toFile();
    file.setReadable(true);
    file.setWritable(true);
    file.setExecutable(true);
    try (Stream<Path> entries = Files.list(directory)) {
      return entries.toList();
    } catch (IOException | UncheckedIOException e) {
      return List.of();
    }
  }
}
