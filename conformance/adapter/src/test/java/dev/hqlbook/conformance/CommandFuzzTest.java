package dev.hqlbook.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.builtin.Run;
import dev.hqlbook.cli.Cli;
import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.book.Step;
import dev.hqlbook.conformance.transcript.ShellCommand;
import dev.hqlbook.host.Limits;
import dev.hqlbook.host.MemoryHost;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * Runs the book's commands with their files or steps damaged. Each must end, with no Java
 * exception, and print the same with a plan as without. For a longer search, set {@code
 * -Dfuzz.rounds} and {@code -Dfuzz.seed}.
 */
class CommandFuzzTest {
  private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 300);
  private static final Duration HANG = Duration.ofMinutes(1);

  /** Commands that wait for more input, draw at random, or show the plan. */
  private static final Pattern UNREPEATABLE =
      Pattern.compile("\\.end\\b|follow|random|sample|shuffle|uuid|\\bplan\\b");

  private static final List<Command> COMMANDS = commands();

  private final Random random = new Random(Long.getLong("fuzz.seed", 1));

  private record Command(List<String> words, Map<String, String> files) {
    /** The texts of the words and of the programs in files. */
    String programs() {
      StringBuilder text = new StringBuilder(String.join(" ", words));
      files.forEach((path, content) -> text.append(path.endsWith(".hql") ? content : ""));
      return text.toString();
    }
  }

  @Test
  void dataFilesAndRules() {
    damageFiles(path -> !path.endsWith(".hql") && !path.endsWith(".toml"));
  }

  @Test
  void settingsOfModules() {
    damageFiles(path -> path.endsWith(".toml"));
  }

  @Test
  void stepsOfTheShortForm() {
    List<Command> queries =
        COMMANDS.stream().filter(c -> c.words.size() > 1 && c.words.get(0).equals("q")).toList();
    assertFalse(queries.isEmpty());
    for (int round = 0; round < ROUNDS; round++) {
      Command sound = Damage.pick(queries, random);
      List<String> words = new ArrayList<>(sound.words);
      int at = random.nextInt(4) == 0 ? 1 + random.nextInt(words.size() - 1) : 1;
      words.set(at, Damage.of(words.get(at), Damage.pick(queries, random).words.get(1), random));
      assertSurvives(new Command(words, sound.files));
    }
  }

  private void damageFiles(Predicate<String> kind) {
    record Use(Command command, String path) {}
    List<Use> uses = new ArrayList<>();
    for (Command command : COMMANDS) {
      for (String path : command.files.keySet()) {
        if (kind.test(path) && (path.endsWith(".toml") || command.programs().contains(path))) {
          uses.add(new Use(command, path));
        }
      }
    }
    assertFalse(uses.isEmpty());
    for (int round = 0; round < ROUNDS; round++) {
      Use use = Damage.pick(uses, random);
      Use donor = Damage.pick(uses, random);
      Map<String, String> files = new TreeMap<>(use.command.files);
      files.put(
          use.path, Damage.of(files.get(use.path), donor.command.files.get(donor.path), random));
      assertSurvives(new Command(use.command.words, files));
    }
  }

  private void assertSurvives(Command command) {
    if (!UNREPEATABLE.matcher(command.programs()).find()) {
      int partBytes = 1 + random.nextInt(40);
      assertTimeoutPreemptively(HANG, () -> assertAgree(command, partBytes), command::toString);
    }
  }

  private static void assertAgree(Command command, int partBytes) {
    String plain = run(command, 0);
    String planned = run(command, partBytes);
    // A plan holds no list between its steps, so it may go on past that limit (planner.md).
    if (!plain.contains("evaluation failure: a collection holds at most")) {
      assertEquals(plain, planned, partBytes + " bytes: " + command);
    }
  }

  private static String run(Command command, int partBytes) {
    MemoryHost.Builder builder =
        MemoryHost.builder()
            .variable(Run.PART_BYTES, "" + partBytes)
            .clock(InstantSource.fixed(Instant.EPOCH))
            .limits(new Limits(1_000_000, 1_000_000));
    command.files.forEach(builder::file);
    MemoryHost host = builder.build();
    int status;
    try {
      status = Cli.run(command.words, host);
    } catch (RuntimeException | StackOverflowError e) {
      throw new AssertionError(command.toString(), e);
    }
    assertFalse(
        host.errors().matches("(?s).*(java\\.\\w+\\.|Exception).*"), command + host.errors());
    assertTrue(status <= 2, command::toString);
    return host.output() + host.errors() + status;
  }

  private static List<Command> commands() {
    List<Command> commands = new ArrayList<>();
    for (Example example : Book.read(Path.of("../../book")).examples()) {
      Map<String, String> files = new TreeMap<>();
      example.inputs().forEach(input -> files.put(input.path(), input.content().text()));
      for (Step step : example.isLive() ? List.<Step>of() : example.steps()) {
        List<ShellCommand> stages = step.pipeline().commands();
        if (stages.size() == 1 && stages.get(0).kind() == ShellCommand.Kind.ENGINE) {
          commands.add(new Command(stages.get(0).arguments(), files));
        }
      }
    }
    return commands;
  }
}
