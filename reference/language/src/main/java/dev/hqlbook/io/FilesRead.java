package dev.hqlbook.io;

import dev.hqlbook.format.Format;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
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

  /** The latest read in a format of this kind, or else any; null if the file was not read. */
  @Nullable Read of(Path file, Format format) {
    Read best = null;
    for (Read read : reads.getOrDefault(file, Set.of())) {
      best = best == null || format.isSameFormat(read.format) ? read : best;
    }
    return best;
  }
}
