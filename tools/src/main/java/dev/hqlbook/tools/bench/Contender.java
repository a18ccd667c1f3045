package dev.hqlbook.tools.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** One tool's way to do a workload. Its command runs in an empty folder. */
record Contender(String name, Answer answer, List<String> command) {
  /** The file in that folder that takes the command's standard output. */
  static final String STDOUT = "stdout";

  /** Sums up what a run left in its folder, in words that are the same for every right result. */
  interface Answer {
    String in(Path folder) throws IOException;
  }

  Contender(String name, Answer answer, String... command) {
    this(name, answer, List.of(command));
  }

  /** A command that prints JSON documents, whose order counts. */
  static Contender ofDocuments(String name, String... command) {
    return new Contender(name, Documents::inOrder, command);
  }

  Contender with(String... arguments) {
    return new Contender(
        name, answer, Stream.concat(command.stream(), Stream.of(arguments)).toList());
  }

  Contender answering(Answer other) {
    return new Contender(name, other, command);
  }
}
