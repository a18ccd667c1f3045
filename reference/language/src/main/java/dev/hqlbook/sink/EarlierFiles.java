package dev.hqlbook.sink;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * The numbered or stamped files that were there before this run. Each folder is listed once. See
 * {@code book/sink/rolling.md}.
 */
final class EarlierFiles {
  private final NamePattern pattern;
  private final boolean keepsAll;

  /** By folder, and then by the name without its mark. */
  private final Map<Path, Map<String, NavigableSet<Long>>> folders = new HashMap<>();

  /** Unless it {@code keepsAll} marks of a path, it knows only the highest. */
  EarlierFiles(NamePattern pattern, boolean keepsAll) {
    this.pattern = pattern;
    this.keepsAll = keepsAll;
  }

  /** The numbers or stamps of the files of {@code path}. */
  NavigableSet<Long> marksOf(Path path) {
    return folders
        .computeIfAbsent(path.resolveSibling(""), this::list)
        .getOrDefault(String.valueOf(path.getFileName()), new TreeSet<>());
  }

  private Map<String, NavigableSet<Long>> list(Path folder) {
    Map<String, NavigableSet<Long>> series = new HashMap<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      for (Path file : files) {
        pattern.parse(
            file.getFileName().toString(),
            (name, mark) -> {
              NavigableSet<Long> marks = series.computeIfAbsent(name, first -> new TreeSet<>());
              marks.add(mark);
              if (!keepsAll && marks.size() > 1) {
                marks.pollFirst();
              }
            });
      }
    } catch (IOException | DirectoryIteratorException missingOrWriteOnly) {
      // A name that is taken is still skipped when its turn comes.
    }
    return series;
  }
}
