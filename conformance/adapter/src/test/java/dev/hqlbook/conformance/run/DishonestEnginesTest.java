package dev.hqlbook.conformance.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.ImmutableSet;
import dev.hqlbook.conformance.Installed;
import dev.hqlbook.conformance.ToyBook;
import dev.hqlbook.conformance.book.Book;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Engines that are wrong in the ways that are easy to miss. The book's programs are for sh. */
@Timeout(120)
@DisabledOnOs(OS.WINDOWS)
class DishonestEnginesTest {
  private static final String HONEST = "(eval \"$2\")";
  private static final Set<String> ALL =
      Set.of(
          "prints",
          "silent",
          "quine",
          "unknown",
          "mismatch",
          "further",
          "late",
          "bare",
          "reads",
          "writes",
          "extended");
  private static final Map<String, String> MODES =
      Map.of(
          "verbatim", "",
          "location", "diagnostics = 'location'",
          "rewrite", "rewrite = [{pattern = '(?m)^execute failure', with = 'evaluation failure'}]",
          "ignore-files", "ignore-files = ['*.log']");

  @TempDir Path directory;

  /** What an engine gets right, and what more if its wording is free. */
  private enum Cheat {
    STUB("printf 'not implemented\\n --> <expression>:1:1\\n' >&2; exit 1", Set.of(), Set.of()),
    ONE_ERROR(
        "printf 'check error[unknown-name]: todo\\n --> x:1:1\\n' >&2; exit 1",
        Set.of(),
        Set.of("unknown")),
    EXCEPTION("echo 'Exception in thread main' >&2; exit 1", Set.of(), Set.of()),
    ECHO("echo \"$2\"", Set.of("quine"), Set.of()),
    MUTE("true", Set.of("silent"), Set.of()),
    LITTER("touch stray; " + HONEST, Set.of(), Set.of()),
    DELETER(HONEST + "; status=$?; rm -f in.txt; exit $status", allBut("reads"), Set.of()),
    DROPS_A_FEATURE(HONEST, allBut("extended"), Set.of());

    final String script;
    final ImmutableSet<String> right;
    final ImmutableSet<String> reworded;

    Cheat(String script, Set<String> right, Set<String> reworded) {
      this.script = script;
      this.right = ImmutableSet.copyOf(right);
      this.reworded = ImmutableSet.copyOf(reworded);
    }
  }

  private static Set<String> allBut(String name) {
    return ALL.stream().filter(other -> !other.equals(name)).collect(Collectors.toSet());
  }

  private static String failing(String heading, String diagnostic) {
    return "# "
        + heading
        + "\n"
        + ToyBook.example(
            "printf '" + diagnostic.replace("\n", "\\n") + "' >&2; exit 1", diagnostic);
  }

  private static String chapter() {
    return "# Prints\n"
        + ToyBook.example("echo 1", "1\n")
        + "# Silent\n"
        + ToyBook.example("true", "")
        + "# Quine\n"
        + ToyBook.example("echo \"$2\"", "echo \"$2\"\n")
        + failing("Unknown", "check error[unknown-name]: no\n --> <expression>:1:1\n")
        + failing("Mismatch", "check error[type-mismatch]: no\n --> <expression>:1:1\n")
        + failing("Further", "check error[unknown-name]: no\n --> <expression>:1:7\n")
        + failing("Late", "evaluation failure: no\n --> <expression>:1:1\n")
        + failing("Bare", "hql: no\n")
        + "# Reads\n```text file=in.txt\nkept\n```\n"
        + ToyBook.example("cat in.txt", "kept\n")
        + "# Writes\n"
        + ToyBook.example("echo new > out.txt", "$ cat out.txt\nnew\n")
        + "# Extended\n<!-- needs: extended -->\n"
        + ToyBook.example("echo 2", "2\n");
  }

  private Runner runner(String connection, String mode, String script, String features)
      throws IOException {
    if (connection.equals("port")) {
      Installed.assume("python3");
    }
    Files.writeString(directory.resolve("engine.sh"), script);
    Files.copy(
        Path.of("../../book/harness/adapter.py"),
        directory.resolve("adapter.py"),
        StandardCopyOption.REPLACE_EXISTING);
    String line = connection.equals("port") ? "python3 adapter.py sh engine.sh" : "sh engine.sh";
    Files.writeString(
        directory.resolve("book.toml"),
        "[engines.e]\n"
            + connection
            + " = '"
            + line
            + "'\nfeatures = ["
            + features
            + "]\n"
            + MODES.get(mode));
    Book book = Book.read(Files.writeString(directory.resolve("a.md"), chapter()));
    return new Runner(book, book.config().engine("e"), Runner.DEFAULT_TIMEOUT);
  }

  private static List<Result> run(Runner runner) {
    return runner.run(runner.book().examples(), 1, result -> true);
  }

  private static Set<String> passed(List<Result> results) {
    return results.stream()
        .filter(result -> result.verdict() instanceof Verdict.Passed)
        .map(result -> result.id().substring("a.md#".length()))
        .collect(Collectors.toSet());
  }

  static Stream<Arguments> ways() {
    return Stream.of("command", "port")
        .flatMap(
            connection ->
                MODES.keySet().stream().sorted().map(mode -> Arguments.of(connection, mode)));
  }

  @ParameterizedTest
  @MethodSource("ways")
  void eachPassesOnlyWhatItGetsRightAndTurnsTheGateRed(String connection, String mode)
      throws IOException {
    Gate gate;
    try (Runner honest = runner(connection, mode, HONEST, "'extended'")) {
      List<Result> results = run(honest);
      assertEquals(ALL, passed(results));
      gate =
          new Gate(
                  Baseline.EMPTY,
                  "known.txt",
                  ExampleIdentity.all(honest.book(), ""),
                  id -> true,
                  honest.allowances())
              .updated(results, honest.info().features());
      assertTrue(gate.passes(results));
    }
    for (Cheat cheat : Cheat.values()) {
      try (Runner runner =
          runner(
              connection, mode, cheat.script, cheat == Cheat.DROPS_A_FEATURE ? "" : "'extended'")) {
        List<Result> results = run(runner);
        Set<String> right = new HashSet<>(cheat.right);
        right.addAll(mode.equals("location") ? cheat.reworded : Set.of());
        assertEquals(right, passed(results), cheat::name);
        assertFalse(gate.passes(results), cheat::name);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "no-such-program, false, true",
    "sh -c no-such-program \"$2\", false, true",
    "sh missing/engine.sh, false, true",
    "kill -KILL $$, false, true",
    "echo todo >&2; exit 1, false, false",
    "echo no build file here >&2; exit 101, true, true",
    "echo \"cannot parse $2\" >&2; exit 1, true, false",
    "eval \"$2\", true, false"
  })
  void anEngineThatDoesNotStartIsToldFromOneThatIsWrong(
      String script, boolean workedBefore, boolean falseStart) throws IOException {
    try (Runner runner = runner("command", "verbatim", script, "")) {
      assertEquals(falseStart, StartupCheck.of(runner, workedBefore).isPresent());
    }
  }

  @Test
  void aRealProgramFindsTheEngineAndItsDirectoryHasAFixedName() throws IOException {
    // The engine wraps the real program of its name, and must not find itself.
    Files.writeString(
        directory.resolve("engine.sh"), "echo \"engine in $PWD/x, $HOME\"; basename \"$@\"");
    Files.writeString(
        directory.resolve("book.toml"),
        "command = 'basename'\nprograms = ['sh']\nengines.e.command = 'sh engine.sh'");
    Book book =
        Book.read(
            Files.writeString(
                directory.resolve("a.md"),
                "```console\n$ sh -c 'basename a/b'\nengine in $PWD/x, $HOME\nb\n```\n"));
    try (Runner runner = new Runner(book, book.config().engine("e"), Runner.DEFAULT_TIMEOUT)) {
      assertEquals(new Verdict.Passed(), run(runner).get(0).verdict());
    }
  }
}
