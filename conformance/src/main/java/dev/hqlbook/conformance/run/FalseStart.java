package dev.hqlbook.conformance.run;

import dev.hqlbook.conformance.book.EngineConfig;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.transcript.Command;
import dev.hqlbook.conformance.transcript.Words;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Tells an engine that never gets as far as a program from one that gets programs wrong. */
public final class FalseStart {
  private static final int TRIES = 12;

  private FalseStart() {}

  /** Tries examples from all over the book, and says why the engine starts on none, if so. */
  public static Optional<String> of(Runner runner) {
    List<Example> all =
        runner.book().examples().stream()
            .filter(example -> runner.skip(example).isEmpty() && opensWithEngine(example))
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
      } else if (answer != null
          && blamesCommand(answer, runner.config())
          && (answers.isEmpty() || answers.contains(answer))) {
        answers.add(answer);
        reason =
            "each command exits with " + answer.status() + "\n" + answer.stderr().head(5).text();
      } else {
        return Optional.empty();
      }
    }
    return Optional.ofNullable(reason);
  }

  private static boolean opensWithEngine(Example example) {
    return example.steps().get(0).pipeline().commands().stream()
        .anyMatch(command -> command.kind() == Command.Kind.ENGINE);
  }

  /**
   * A shell exits with 126 or 127 for what it cannot run; an interpreter names the missing script.
   */
  private static boolean blamesCommand(Output answer, EngineConfig engine) {
    List<String> words = Words.split(engine.commandLine());
    boolean named =
        words.stream()
            .skip(1)
            .filter(word -> !word.startsWith("-"))
            .map(word -> word.substring(word.lastIndexOf('/') + 1))
            .anyMatch(name -> !name.isEmpty() && answer.stderr().text().contains(name));
    return answer.status() == 126
        || answer.status() == 127
        || (answer.status() != 0 && answer.stdout().isEmpty() && named);
  }
}
