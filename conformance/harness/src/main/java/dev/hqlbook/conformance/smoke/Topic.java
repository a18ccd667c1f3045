package dev.hqlbook.conformance.smoke;

import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.book.Step;
import dev.hqlbook.conformance.engine.Features;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.transcript.ShellCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * One thing that must get through to an engine or back from it. The harness knows no language, so
 * it finds the programs to try that with among the book's examples.
 *
 * @param focus which signs of a bad connection to look for, beside those of every topic
 */
record Topic(String claim, String advice, Focus focus, Predicate<Example> shownBy) {
  enum Focus {
    START,
    TEXT,
    ERRORS,
    INPUT,
    WRITTEN_FILES,
    FEATURE
  }

  /** The plainest topic, on which all others depend. */
  static final Topic OUTPUT =
      plain(
          "arguments go in and output comes out",
          "Pass each argument as it is, with no shell, and return every byte printed.",
          Focus.START,
          example -> example.inputs().isEmpty() && example.steps().size() == 1 && prints(example));

  /** The one topic of a book whose examples all go through a real shell. */
  static Topic throughShell(String name) {
    Predicate<ShellCommand> startsEngine =
        command ->
            command.kind() == ShellCommand.Kind.SHELL
                && command.arguments().get(0).startsWith(name + " ");
    return new Topic(
        "the shell starts the engine, and output comes out",
        "Check that the engine's command runs in a terminal.",
        Focus.START,
        anyStep(
            step ->
                expected(step).status() == 0
                    && !expected(step).stdout().isEmpty()
                    && step.pipeline().commands().stream().anyMatch(startsEngine)));
  }

  /** The other topics, for an engine with these features. */
  static List<Topic> others(Set<String> features) {
    List<Topic> topics =
        new ArrayList<>(
            List.of(
                plain(
                    "text beyond ASCII survives",
                    "Read and write UTF-8, whatever the locale.",
                    Focus.TEXT,
                    anyStep(step -> expected(step).stdout().text().chars().anyMatch(c -> c > 127))),
                plain(
                    "standard error and the status come out apart",
                    "A program that fails is a run like any other: return its streams and status.",
                    Focus.ERRORS,
                    anyStep(s -> expected(s).status() != 0 && !expected(s).stderr().isEmpty())),
                plain(
                    "standard input goes in",
                    "Give the program all of its input, and then the end of it.",
                    Focus.INPUT,
                    example -> prints(example) && anyStep(Topic::feedsEngine).test(example)),
                plain(
                    "files go in",
                    "Run the program in a directory that holds the example's files.",
                    Focus.INPUT,
                    example -> prints(example) && anyCommand(namesInputOf(example)).test(example)),
                plain(
                    "written files come out",
                    "Return all files that are in the directory after the run.",
                    Focus.WRITTEN_FILES,
                    example -> example.inputs().isEmpty() && endsWithFile(example)),
                plain(
                    "variables go in",
                    "Set the variables of each run for that run.",
                    Focus.INPUT,
                    anyCommand(command -> !command.environment().isEmpty()))));
    // Any other feature is one of the language.
    for (String feature : features.stream().filter(Features.OF_SESSIONS::contains).toList()) {
      topics.add(
          new Topic(
              "`" + feature + "` works",
              "Mend it, or do not declare the feature.",
              Focus.FEATURE,
              example -> example.needs().contains(feature)));
    }
    return topics;
  }

  private static Topic plain(String claim, String advice, Focus focus, Predicate<Example> shownBy) {
    return new Topic(claim, advice, focus, shownBy.and(example -> example.needs().isEmpty()));
  }

  private static Predicate<Example> anyStep(Predicate<Step> test) {
    return example -> example.steps().stream().anyMatch(test);
  }

  private static Predicate<Example> anyCommand(Predicate<ShellCommand> test) {
    return anyStep(
        step -> step.pipeline().commands().stream().filter(Topic::isEngine).anyMatch(test));
  }

  private static Predicate<ShellCommand> namesInputOf(Example example) {
    return command ->
        example.inputs().stream()
            .anyMatch(file -> String.join(" ", command.arguments()).contains(file.path()));
  }

  private static boolean feedsEngine(Step step) {
    List<ShellCommand> commands = step.pipeline().commands();
    return commands.stream().skip(1).anyMatch(Topic::isEngine)
        || (isEngine(commands.get(0))
            && (commands.get(0).from() != null || !step.pipeline().input().isEmpty()));
  }

  private static boolean endsWithFile(Example example) {
    Step last = example.steps().get(example.steps().size() - 1);
    return last.pipeline().showsFiles()
        && !expected(last).stdout().isEmpty()
        && anyCommand(command -> true).test(example)
        && example.steps().stream()
            .flatMap(step -> step.pipeline().commands().stream())
            .allMatch(command -> command.to() == null);
  }

  private static boolean prints(Example example) {
    return example.steps().stream().allMatch(step -> expected(step).status() == 0)
        && anyStep(step -> !expected(step).stdout().isEmpty()).test(example);
  }

  static boolean isEngine(ShellCommand command) {
    return command.kind() == ShellCommand.Kind.ENGINE;
  }

  private static Output expected(Step step) {
    return step.expected().output();
  }
}
