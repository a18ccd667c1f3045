package dev.hqlbook.io;

import dev.hqlbook.format.Format;
import dev.hqlbook.format.FormatInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How each file was read, so that a rewrite can keep its form. It outlasts an entry of the REPL, as
 * the bindings that hold the file's documents do. See {@code book/io/rewriting.md}.
 */
final class FilesRead {
  /** One way in which a file was read. */
  record Read(NamedFile endpoint, Format format) {}

  private final Map<Path, Set<Read>> reads = new HashMap<>();

  void note(Path file, NamedFile endpoint, Format format) {
    reads.computeIfAbsent(file, first -> new LinkedHashSet<>()).add(new Read(endpoint, format));
  }

  /** Drops what is known of a file that did not read, or that has been written in another form. */
  void forget(Path file) {
    reads.remove(file);
  }

  /** Opens the file that was read in a format of this kind; null unless there is just one. */
  @Nullable FormatInput openOnly(Format format) {
    Map<Path, Read> found = new HashMap<>();
    reads.forEach(
        (file, ways) ->
            ways.stream()
                .filter(read -> format.isSameFormat(read.format))
                .forEach(read -> found.put(file, read)));
    Path file = found.size() == 1 ? found.keySet().iterator().next() : null;
    if (file == null || !Files.isRegularFile(file)) {
      return null;
    }
    try {
      return Objects.requireNonNull(found.get(file))
          .endpoint
          .input(Files.newInputStream(file))
          .ofFile(file);
    } catch (IOException goneSinceItWasRead) {
      return null;
    }
  }

  /** The latest read in a format of this kind, or else any; null if the file was not read. */
  @Nullable Read of(Path file, Format format) {
    Read best = null;
    for (Read read : reads.getOrDefault(file, Set.of())) {
      best = best == null || format.isSameFormat(read.format) ? read : best;
    }
    return best;
  }
}
