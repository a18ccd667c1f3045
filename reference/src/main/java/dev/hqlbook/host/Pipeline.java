package dev.hqlbook.host;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The programs that pipe into this one, as Linux shows them. Elsewhere none is found. */
final class Pipeline {
  private Pipeline() {}

  /** The descriptors that those programs have open. Each leads nowhere once it is closed. */
  static List<Path> descriptors(Path processes) {
    List<Path> open = new ArrayList<>();
    List<String> pipes = new ArrayList<>(List.of(behind(processes.resolve("self/fd/0"))));
    if (!isPipe(pipes.get(0))) {
      return open;
    }
    Map<String, List<Path>> writers = new HashMap<>();
    for (Path process : children(processes)) {
      String output = behind(process.resolve("fd/1"));
      if (isPipe(output)) {
        writers.computeIfAbsent(output, pipe -> new ArrayList<>()).add(process.resolve("fd"));
      }
    }
    while (!pipes.isEmpty()) {
      List<Path> folders = writers.remove(pipes.remove(0));
      for (Path folder : folders == null ? List.<Path>of() : folders) {
        open.addAll(children(folder));
        pipes.add(behind(folder.resolve("0")));
      }
    }
    return open;
  }

  private static boolean isPipe(String target) {
    return target.startsWith("pipe:");
  }

  private static String behind(Path descriptor) {
    try {
      return Files.readSymbolicLink(descriptor).toString();
    } catch (IOException goneOrAnotherUsers) {
      return "";
    }
  }

  private static List<Path> children(Path folder) {
    try (Stream<Path> all = Files.list(folder)) {
      return all.toList();
    } catch (IOException | UncheckedIOException goneOrAnotherUsers) {
      return List.of();
    }
  }
}
