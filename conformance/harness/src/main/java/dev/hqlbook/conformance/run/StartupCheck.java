package dev.hqlbook.conformance.run;

import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.EngineConfig;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.transcript.ShellCommand;
import dev.hqlbook.conformance.transcript.ShellWords;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Detects an engine that does not start, for which no baseline is written ({@code
 * book/harness/gate.md}).
 */
public final class StartupCheck {
  private static final int TRIES = 12;

  /** The statuses with which a shell reports a command that it cannot run. */
  private static final Set<Integer> NOT_EXECUTABLE = Set.of(126, 127);

  private StartupCheck() {}

  /**
   * Refuses, with a {@link BookException}, to update a baseline from an engine that does not start.
   */
  public static void beforeUpdate(Runner runner, Gate gate) {
    Optional<String> falseStart =
        of(runner, gate.expectsPasses() && Files.exists(Path.of(gate.file())));
    if (falseStart.isPresent()) {
      throw new BookException(
          "the engine does not start, so "
              + gate.file()
              + " is left as it was: "
              + falseStart.get());
    }
  }

  /**
   * Tries examples from all over the book, and says why the engine starts on none, if so.
   *
   * @param workedBefore whether a baseline expects some examples to pass. One and the same failure
   *     on every example then counts as not starting, whatever it says; otherwise it may be a
   *     stub's.
   */
  public static Optional<String> of(Runner runner, boolean workedBefore) {
    List<Example> all =
        runner.book().examples().stream()
            .filter(
                example ->
                    runner.skip(example).isEmpty()
                        && opensWithEngine(example, runner.book().config().command()))
            .toList();
    int tries = Math.min(TRIES, all.size());
    Set<Output> answers = new HashSet<>();
    String reason = null;
    for (int i = 0; i < tries; i++) {
      Example example = all.get(i * all.size() / tries);
      Map<Integer, Output> printed = new HashMap<>();
      Verdict verdict =
          runner.run(example, (step, output) -> printed.put(step.line(), output)).verdict();
      Output answer = printed.get(example.steps().get(0).line());
      if (verdict instanceof Verdict.Broke broke
          && (broke.kind() == Verdict.Kind.CRASH || broke.kind() == Verdict.Kind.PROTOCOL)) {
        reason = broke.reason();
        continue;
      }
      if (answer == null || answer.status() == 0) {
        return Optional.empty();
      }
      if (runner.book().config().dialect().merged()) {
        answer = new Output(Bytes.EMPTY, answer.stdout(), answer.status());
      }
      answers.add(answer);
      boolean sameComplaint =
          answers.size() == 1
              && answer.stdout().isEmpty()
              && ((workedBefore && tries > 1) || namesArgument(answer, runner.config()));
      if (!sameComplaint && !NOT_EXECUTABLE.contains(answer.status())) {
        return Optional.empty();
      }
      reason = "each command exits with " + answer.status() + "\n" + answer.stderr().head(5).text();
    }
    return Optional.ofNullable(reason);
  }

  private static boolean opensWithEngine(Example example, String name) {
    return example.steps().get(0).pipeline().commands().stream()
        .anyMatch(
            command ->
                command.kind() == ShellCommand.Kind.ENGINE
                    || (command.kind() == ShellCommand.Kind.SHELL
                        && isOnly(name, command.arguments().get(0))));
  }

  /**
   * Whether a shell's command line runs the engine and nothing after it, so the status is the
   * engine's.
   */
  private static boolean isOnly(String name, String line) {
    return (line + " ").startsWith(name + " ")
        && line.chars().noneMatch(c -> "|&;\n".indexOf(c) >= 0);
  }

  /** Whether the error names a word of the engine's command, as for a missing script. */
  private static boolean namesArgument(Output answer, EngineConfig engine) {
    List<String> words = ShellWords.split(engine.commandLine());
    return words.stream()
        .skip(1)
        .filter(word -> !word.startsWith("-"))
        .map(word -> word.substring(word.lastIndexOf('/') + 1))
        .anyMatch(name -> !name.isEmpty() && answer.stderr().text().contains(name));
  }
}
