package dev.hqlbook.cli;

import dev.hqlbook.host.Host;
import dev.hqlbook.io.FileList;
import dev.hqlbook.io.Folder;
import dev.hqlbook.io.Io;
import dev.hqlbook.io.fs.Glob;
import dev.hqlbook.io.fs.PathValue;
import dev.hqlbook.io.fs.SymbolicLinks;
import dev.hqlbook.query.Input;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The files that the operands of {@code hql q} name. See {@code book/cli/q.md}. */
final class QueryFiles {
  private final Io io;

  QueryFiles(Host host) {
    io = Cli.io(host);
  }

  boolean isThere(String path) {
    return Files.exists(io.locate(path));
  }

  /** The paths, with each folder and glob replaced by its files. No words mean standard input. */
  List<String> expand(List<String> words) {
    List<String> paths = new ArrayList<>();
    for (String word : words.isEmpty() ? List.of(Input.STDIN) : words) {
      if (Glob.hasWildcard(word) && !isThere(word)) {
        new FileList.Matching(word, null, null).files(io).forEach(file -> paths.add(file.path()));
      } else if (!word.equals(Input.STDIN) && Files.isDirectory(io.locate(word))) {
        List<String> inside = new Folder(new PathValue(word)).files(io);
        if (inside.isEmpty()) {
          throw UsageError.fault(word + ": the folder holds no file");
        }
        paths.addAll(inside);
      } else {
        paths.add(word);
      }
    }
    return paths;
  }

  /** The paths less those that lead to an earlier one's file, which would be edited twice. */
  List<String> eachOnce(List<String> paths) {
    Set<Path> seen = new HashSet<>();
    return paths.stream().filter(path -> seen.add(SymbolicLinks.resolve(io.locate(path)))).toList();
  }

  /** Refuses an output that would replace an input. */
  void requireNoInput(@Nullable String output, List<String> inputs) {
    if (output == null || !Files.isRegularFile(io.locate(output))) {
      return;
    }
    List<Path> read = new ArrayList<>();
    inputs.stream().filter(path -> !path.equals(Input.STDIN)).map(io::locate).forEach(read::add);
    if (inputs.contains(Input.STDIN)) {
      Path redirected = io.host().inputFile();
      read.addAll(redirected == null ? io.host().upstreamFiles() : List.of(redirected));
    }
    for (Path input : read) {
      if (isSameFile(input, io.locate(output))) {
        throw UsageError.fault(
            output + " is an input; write another file, or rewrite it in place with -i");
      }
    }
  }

  /** The bytes in all the files, or 0 if that is not known. */
  long size(List<String> paths) {
    long size = 0;
    try {
      for (String path : paths) {
        size += Files.size(io.locate(path));
      }
      return size;
    } catch (IOException noFile) {
      return 0;
    }
  }

  private static boolean isSameFile(Path one, Path other) {
    try {
      return Files.isSameFile(one, other);
    } catch (IOException reportedWhenItIsRead) {
      return false;
    }
  }
}
