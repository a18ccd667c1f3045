package dev.hqlbook.conformance.smoke;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hqlbook.conformance.ShellBook;
import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.EngineConfig;
import dev.hqlbook.conformance.run.Runner;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Smoke on the book's adapter, whole and with the slips that an author makes. */
@Timeout(120)
@DisabledOnOs(OS.WINDOWS)
class SmokeTest {
  private static final String CHAPTER =
      """
      # One
      ```console
      $ sh 'echo plain'
      plain
      ```
      # Two
      ```console
      $ sh 'printf "\\303\\251\\n"; echo no >&2; exit 3'
      é
      [stderr]
      no
      [exit 3]
      ```
      # Three
      ```console
      $ echo in | sh cat
      in
      ```
      # Four
      ```console
      $ sh 'echo out > made'
      $ cat made
      out
      ```
      # Five
      ```console
      $ A=set sh 'echo $A'
      set
      ```
      # Six
      ```text file=given
      here
      ```
      ```console
      $ sh 'cat given'
      here
      ```
      """;

  private static String python;
  @TempDir Path directory;

  /** The interpreter itself, since a version manager's script in front of it is slow to start. */
  @BeforeAll
  static void findPython() throws IOException {
    String ask = "python3 -c 'import sys; print(sys.executable)'";
    byte[] answer = new ProcessBuilder("sh", "-c", ask).start().getInputStream().readAllBytes();
    python = new String(answer, StandardCharsets.UTF_8).strip();
    assumeTrue(!python.isEmpty(), "python3 is not installed");
  }

  private List<Finding> smoke(Map<String, String> slips) throws IOException {
    String adapter = Files.readString(Path.of("../../book/harness/adapter.py"));
    for (Map.Entry<String, String> slip : slips.entrySet()) {
      assertTrue(adapter.contains(slip.getKey()), slip.getKey());
      adapter = adapter.replace(slip.getKey(), slip.getValue());
    }
    Files.writeString(directory.resolve("adapter.py"), adapter);
    Files.writeString(directory.resolve("book.toml"), "command = \"sh\"\n");
    Files.writeString(directory.resolve("a.md"), CHAPTER);
    String command = "'" + python + "' -S adapter.py sh -c";
    EngineConfig config = EngineConfig.of("", EngineConfig.Kind.PORT, command, directory);
    List<Finding> findings = new ArrayList<>();
    Smoke.check(Book.read(directory), config, Runner.DEFAULT_TIMEOUT, findings::add);
    return findings;
  }

  private static List<String> failed(List<Finding> findings) {
    return findings.stream().filter(finding -> !finding.holds()).map(Finding::claim).toList();
  }

  @Test
  void theBooksAdapterPassesEveryCheck() throws IOException {
    List<Finding> findings = smoke(Map.of());
    assertEquals(List.of(), failed(findings));
    assertEquals(15, findings.size());
  }

  @Test
  void aBannerIsQuotedAndEndsTheChecks() throws IOException {
    List<Finding> findings = smoke(Map.of("    main()", "    print('Ready!'); main()"));
    assertEquals(
        List.of(
            """
            FAIL  `health` is answered
                  the reply is not JSON: Ready!
                  Standard output is for replies alone: one JSON object a line, flushed at once.
            """),
        findings.stream().map(Finding::text).toList());
  }

  @Test
  void slipsOfProtocolAndOfInputAreEachNamed() throws IOException {
    Map<String, String> slips =
        Map.of(
            "\"protocol\": 1,", "\"protocol\": 1, \"features\": [\"clock\"],",
            "\"unknown_operation\"", "\"what?\"",
            "request.get(\"version\") != 1", "False",
            "sys.exit(\"adapter.py: a line of the input is not JSON\")", "continue",
            "stdin.seek(0)", "stdin.flush()",
            " | payload.get(\"environment\", {})", "",
            "lay_out(directory, payload.get(\"files\", {}))", "");
    assertEquals(
        List.of(
            "each feature has its operations",
            "an unknown operation is refused",
            "another version is refused",
            "a line that is not JSON ends the program",
            "binary files and empty directories survive a run",
            "standard input goes in",
            "files go in",
            "variables go in"),
        failed(smoke(slips)));
  }

  @Test
  void slipsOfOutputAreEachNamed() throws IOException {
    Map<String, String> slips =
        Map.of(
            ", \"files\": files}", "}",
            "\"status\": status", "\"status\": 0");
    assertEquals(
        List.of(
            "text beyond ASCII survives",
            "standard error and the status come out apart",
            "written files come out"),
        failed(smoke(slips)));
  }

  @Test
  void aDirectoryThatIsUsedTwiceIsNoticed() throws IOException {
    Map<String, String> slip =
        Map.of("directory = Path(name)", "directory = Path(tempfile.gettempdir())");
    assertEquals(List.of("each run starts afresh"), failed(smoke(slip)));
  }

  @Test
  void bookOfShellTranscriptsIsCheckedByAnExampleThatStartsTheEngine() throws IOException {
    for (String stated : List.of("a", "b")) {
      String chapter = ShellBook.fences("$ echo a\na", "$ tool -c 'echo a'\n" + stated);
      Book book = Book.read(ShellBook.of(directory, ShellBook.SESSION, chapter).root());
      List<Boolean> held = new ArrayList<>();
      Smoke.check(
          book, book.config().engine("e"), Runner.DEFAULT_TIMEOUT, each -> held.add(each.holds()));
      assertEquals(List.of(stated.equals("a")), held);
    }
  }

  /** What smoke says of an engine that is this shell script, by claim, but for what holds. */
  private Map<String, Finding.Outcome> doubts(String script) throws IOException {
    Files.writeString(directory.resolve("engine.sh"), script);
    Files.writeString(directory.resolve("book.toml"), "command = \"sh\"\n");
    Files.writeString(directory.resolve("a.md"), CHAPTER);
    Map<String, Finding.Outcome> doubts = new HashMap<>();
    Smoke.check(
        Book.read(directory),
        EngineConfig.of("", EngineConfig.Kind.COMMAND, "sh engine.sh", directory),
        Runner.DEFAULT_TIMEOUT,
        finding -> doubts.put(finding.claim(), finding.outcome()));
    doubts.values().removeIf(Finding.Outcome.HOLDS::equals);
    return doubts;
  }

  @Test
  void anEngineThatLacksMostOfTheLanguageIsNotBlamed() throws IOException {
    Finding.Outcome unknown = Finding.Outcome.UNKNOWN;
    assertEquals(
        Map.of(
            "text beyond ASCII survives", unknown,
            "standard input goes in", unknown,
            "files go in", unknown,
            "written files come out", unknown,
            "variables go in", unknown),
        doubts("case $1 in 'echo plain') echo plain ;; *) echo 'not built' >&2; exit 3 ;; esac"));
    assertEquals(
        Map.of("arguments go in and output comes out", unknown),
        doubts("echo 'not built' >&2; exit 1"));
  }

  @Test
  void aWrapperThatSpoilsTheConnectionIsBlamed() throws IOException {
    Finding.Outcome fails = Finding.Outcome.FAILS;
    assertEquals(Map.of("standard input goes in", fails), doubts("sh -c \"$1\" </dev/null"));
    assertEquals(Map.of("variables go in", fails), doubts("unset A; sh -c \"$1\""));
    assertEquals(
        Map.of("files go in", fails, "written files come out", fails),
        doubts("cd \"$HOME\"; sh -c \"$1\""));
    for (String script :
        List.of(
            "echo Building; sh -c \"$1\"",
            "sh -c \"$1\" >&2",
            "sh -c \"$1\" >/dev/null",
            "no-such-engine",
            "echo 'Usage: e FILE' >&2; exit 2")) {
      assertEquals(Map.of("arguments go in and output comes out", fails), doubts(script), script);
    }
  }
}
