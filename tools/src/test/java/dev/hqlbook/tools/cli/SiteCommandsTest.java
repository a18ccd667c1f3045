package dev.hqlbook.tools.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.conformance.transcript.ShellWords;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * {@code init}, {@code site} and {@code serve}. In a command line, {@code @} is the test's folder.
 */
class SiteCommandsTest {
  @TempDir Path folder;

  private void assertRun(int status, String part, String line) {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    PrintStream stream = new PrintStream(printed, true, UTF_8);
    List<String> words =
        ShellWords.split(line).stream().map(w -> w.replace("@", folder.toString())).toList();
    int actual = BookMain.run(words, new Terminal(stream, stream, false, false));
    String output = printed.toString(UTF_8).replace(folder.toString(), "@");
    assertEquals(status, actual, output);
    assertTrue(output.contains(part), output);
  }

  private String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  @Test
  void newBookPassesAndIsNeverReplaced() {
    assertRun(0, "test '@/my \"book\"'", "init '@/my \"book\"'");
    assertRun(0, "2 passed, 0 failed", "site '@/my \"book\"' --out @/out");
    assertRun(2, "book.toml exists already", "init '@/my \"book\"'");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void newBookForAToolRecordsWhatItDoes() throws IOException {
    Path tool =
        Files.writeString(
            folder.resolve("my tool"), "#!/bin/sh\necho \"what is $1?\" >&2; exit 3\n");
    assertTrue(tool.toFile().setExecutable(true));
    Path relative = Path.of("").toRealPath().relativize(tool.toRealPath());
    assertRun(
        0,
        "Wrote",
        "init @/a/b --command " + ShellWords.quote(ShellWords.quote(relative.toString())));
    assertTrue(
        read("a/b/first-examples.md").contains("$ my-tool --version\nwhat is --version?\n[3]\n"));
    assertRun(0, "1 passed, 0 failed", "test @/a/b");
  }

  @Test
  void siteAndExportOfAShellBookHaveItsWildcardsAndOnlyTheExportItsSetup() throws IOException {
    assertRun(0, "Wrote", "init @/b --command echo");
    Files.writeString(
        folder.resolve("b/first-examples.md"),
        "# A\n\n<!-- setup: unseen=41 -->\n\n```sh\n$ n=$((unseen + 1))\n```\n\n```sh\n$ echo $n >&2; false\n4? (glob)\n[1]\n```\n");
    assertRun(0, "2 passed, 0 failed", "site @/b --out @/site");
    String page = read("site/first-examples.html");
    assertTrue(page.contains("4? (glob)") && page.contains("exit 1"));
    assertFalse(page.contains("unseen=41"));
    assertRun(0, "unseen=41", "export @/b");
    assertRun(0, "stdout_wildcards", "export @/b");
  }

  @Test
  void missingToolLeavesNoBook() {
    assertRun(2, "not on PATH", "init @/b --command no-such-tool");
    assertFalse(Files.exists(folder.resolve("b")));
  }

  @Test
  void failingExampleIsShownAndFailsTheCommand() throws IOException {
    Files.writeString(folder.resolve("a.md"), "```text\n$ echo right\nwrong\n```\n");
    assertRun(1, "0 passed, 1 failed", "site @/a.md --out @/out");
    assertTrue(read("out/a.html").contains("<ins>+ right</ins>"));
    assertTrue(read("out/badges/reference.svg").contains("0/1 passed"));

    assertRun(0, "Wrote @/out/index.html", "site @/a.md --out @/out --no-run");
    assertFalse(read("out/a.html").contains("verdict"));
    assertFalse(Files.exists(folder.resolve("out/badges")));
  }

  @Test
  void resultsComeFromSeveralReports() throws IOException {
    Files.writeString(folder.resolve("a.md"), "```text\n$ echo right\nwrong\n```\n");
    Files.writeString(folder.resolve("b.md"), "```text\n$ echo\n\n```\n");
    assertRun(1, "1 failed", "test @/a.md --report json=@/r.json");
    assertRun(0, "Wrote", "site --no-run --results @/r.json @/r.json @/a.md --out @/out");
    assertTrue(read("out/conformance.html").contains("<th>reference</th><th>reference (2)</th>"));
    assertRun(2, "has no example of @/b.md", "site @/b.md --results @/r.json --out @/out");
  }

  @Test
  void badBookOrUsageWritesNothing() throws IOException {
    Files.writeString(folder.resolve("a.md"), "\n[b](b.md)\n");
    assertRun(2, "hql-book: @/a.md:2: broken link", "site @ --out @/out");
    assertRun(2, "--out DIR", "site @");
    assertRun(2, "write --listen 8000", "serve @ --port 8000");
    assertRun(2, "no such book", "serve @/nothing");
    assertFalse(Files.exists(folder.resolve("out")));
  }

  @Test
  void aStoredVerdictShowsOnlyOnTheContentThatEarnedIt() throws IOException {
    String right = "```text\n$ echo a\na\n```\n";
    Path chapter = Files.writeString(folder.resolve("a.md"), right);
    assertRun(0, "1 passed", "test @/a.md --report json=@/r.json");
    Files.writeString(chapter, "```text\n$ echo new\nwrong\n```\n" + right);
    assertRun(0, "", "site @/a.md --no-run --results @/r.json --out @/out");
    assertTrue(read("out/a.html").matches("(?s).*<b>not run</b>.*<b>passed</b>.*"));
  }

  @Test
  void aReportOfVersionOneGivesItsTotalsAndNoVerdict() throws IOException {
    String stored = "../conformance/adapter/src/test/resources/version-1/";
    assertRun(
        0, "", "site " + stored + "book --no-run --results " + stored + "report.json --out @/out");
    assertFalse(read("out/sums.html").contains("<b>passed</b>"));
    assertTrue(read("out/conformance.html").contains("it had 1 passed, 1 failed, 1 skipped"));
    assertTrue(read("out/badges/reference.svg").contains("not run on this book, by location"));
  }
}
