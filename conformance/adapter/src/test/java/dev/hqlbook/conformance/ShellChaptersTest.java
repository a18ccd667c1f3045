package dev.hqlbook.conformance;

import static dev.hqlbook.conformance.HarnessChaptersTest.fences;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.hqlbook.conformance.run.Runner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the chapters on command-line tools, whose samples no run of the book looks at. */
class ShellChaptersTest {
  @TempDir Path folder;

  @Test
  void theSamplesPass() throws IOException {
    String samples = String.join("\n", fences("shell.md", "markdown"));
    ShellBook book = ShellBook.of(folder, "shell = 'sh'\nwildcards = true", samples);
    assertEquals("passed passed passed", book.kinds());
  }

  @Test
  void scrutFileRunsWithTheStatedSettings() throws IOException {
    Files.writeString(
        folder.resolve("a.md"),
        """
        ```scrut {timeout: 3s}
        $ word=tide
        ```

        ```scrut
        # A comment
        $ echo "$word $TESTFILE"; printf end; (exit 2)
        t.de a\\.md (regex)
        end (no-eol)
        [2]
        ```
        """);
    assertEquals("passed passed", withSettings(0).kinds());
  }

  @Test
  void cramFileRunsAfterTheStatedScript() throws IOException, InterruptedException {
    Files.writeString(
        folder.resolve("a.t"),
        "Prose\n  $ f() {\n  > echo $TZ >&2; echo\n  > }\n\nMore:\n\n  $ f; false\n  G* (glob)\n  \n  [1]");
    String script = fences("adopting.md", "sh").get(0);
    assertEquals(
        0, new ProcessBuilder("sh", "-c", script).directory(folder.toFile()).start().waitFor());
    assertEquals("passed passed", withSettings(1).kinds());
  }

  private ShellBook withSettings(int index) throws IOException {
    String settings = fences("adopting.md", "toml").get(index).replace("mytool", "sort");
    Files.writeString(folder.resolve("book.toml"), settings);
    return new ShellBook(folder, Runner.DEFAULT_TIMEOUT);
  }
}
