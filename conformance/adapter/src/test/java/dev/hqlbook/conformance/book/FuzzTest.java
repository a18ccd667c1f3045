package dev.hqlbook.conformance.book;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.conformance.Damage;
import dev.hqlbook.conformance.Fuzzing;
import dev.hqlbook.conformance.ToyBook;
import dev.hqlbook.conformance.run.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AddLifecycleHook;

/** Whatever is typed, a book is refused at a line or runs to verdicts. */
class FuzzTest {
  private static final Map<String, String> ADOPTED =
      Map.of(
          "SUMMARY.md",
          "# Summary\n\n[Intro](c.md)\n\n# Part\n\n- [Draft]()\n  - [D](./d.md)\n\n---\n",
          "c.md",
          """
          ---
          title: c
          ---
          # One {#one}

          > [!NOTE]
          > {{#include part.txt:2:3}}

          ```scrut
          $ printf 'ab\\n12\\n\\tc\\nx\\nend'
          a? (glob)
          \\d{1,2} (re)
          \\tc (esc)
          ...
          end (no-eol)
          $ cat gone
          [stderr]
          cat: * (glob)
          [1]
          ```
          """,
          "d.md",
          "!!! note \"Two\"\n\n    ```console\n    $ echo b\n    {{#include part.txt:mid}}\n    ```\n\n\\{{#title x}}\n",
          "part.txt",
          "a\nANCHOR: mid\nb\nANCHOR_END: mid\n");

  private static Arbitrary<String> joined(String separator, int most, String... scraps) {
    return Arbitraries.of(scraps)
        .list()
        .ofMaxSize(most)
        .map(parts -> String.join(separator, parts));
  }

  private static void assertSurvives(ToyBook book) {
    try {
      book.run()
          .forEach(
              result -> assertFalse(result.verdict() instanceof Verdict.Broke, result::toString));
    } catch (BookException e) {
      assertTrue(e.getMessage().matches("(?s)b/(c.md|book.toml):\\d+: .*"), e.getMessage());
    }
  }

  @Provide
  Arbitrary<String> markdown() {
    Arbitrary<String> directive =
        joined(
                "",
                4,
                "run:",
                "run: ",
                "id: ",
                "define: ",
                "needs: ",
                "with ",
                "skip ",
                "check",
                "ignore",
                "a",
                "-x",
                "'",
                "\n",
                ",",
                ">")
            .map(text -> "<!--" + text + "-->\n");
    Arbitrary<String> block =
        Arbitraries.of(
            "```hql\n```\n",
            "```hql\n```\n",
            "```text\n[exit 1]\n```\n",
            "```text\n$ ls\n```\n",
            "# a\n",
            "> ",
            "- ",
            "\r",
            "```",
            "```x file=a\n\\ (esc)\n```\n",
            "```x file=\n```\n",
            "<!-->",
            "<p>\n",
            "|a|\n|-|\n",
            "a\n===\n",
            "[a]: b\n",
            "\t");
    return Arbitraries.oneOf(directive, block, block)
        .list()
        .ofMaxSize(6)
        .map(parts -> String.join("", parts));
  }

  @AddLifecycleHook(Fuzzing.class)
  @Property(tries = 400, seed = "1")
  void directivesAndBlocks(@ForAll("markdown") String chapter) {
    assertSurvives(ToyBook.of(chapter));
  }

  @Provide
  Arbitrary<String> transcripts() {
    Arbitrary<String> good =
        Arbitraries.of(
            "mkdir d/e",
            "echo x > a",
            "hql copy &",
            "send x",
            "close",
            "kill",
            "advance 1h",
            "disk-limit 0");
    Arbitrary<String> wild =
        Arbitraries.of(
                "cat", "head -1", "head", "echo", "printf", "ls", "mkdir", "mv", "mv d", "rm",
                "rm -r", "zcat", "zstdcat", "A=")
            .flatMap(
                name ->
                    joined(
                            " ", 2, "a", "a", "d", "d/e", "a/b", ".", "..", "/", "''", "> a", "> d",
                            "< d", "> /", "| cat", "|", "'", "\\", "'%\\x'")
                        .map(rest -> name + " " + rest));
    return Arbitraries.oneOf(good, wild)
        .list()
        .ofMinSize(1)
        .ofMaxSize(4)
        .map(lines -> "```text\n$ " + String.join("\n$ ", lines) + "\n```\n");
  }

  @AddLifecycleHook(Fuzzing.class)
  @Property(tries = 500, seed = "2")
  void transcriptCommands(@ForAll("transcripts") String chapter) {
    assertSurvives(ToyBook.of(chapter));
  }

  @Provide
  Arbitrary<String> settings() {
    return joined(
        "\n",
        4,
        "[engines.reference]",
        "[modes]",
        "[diagnostics]",
        "[[engines]]",
        "[[engines.reference.rewrite]]",
        "title = []",
        "status = 99999999999",
        "pattern = '\\Q'",
        "with = '\\'",
        "features = [1]",
        "env = 2020-01-01",
        "skip = []",
        "=",
        "a.b = {");
  }

  @AddLifecycleHook(Fuzzing.class)
  @Property(tries = 200, seed = "3")
  void configurations(@ForAll("settings") String toml) {
    assertSurvives(ToyBook.of("```hql\n```\n").with("book.toml", toml));
  }

  @AddLifecycleHook(Fuzzing.class)
  @Property(tries = 300, seed = "4")
  void damagedConfigurations(@ForAll Random random) throws IOException {
    String toml = Damage.of(setting(random), setting(random), random);
    try {
      ToyBook.of("```hql\n```\n").with("book.toml", toml).read();
    } catch (BookException e) {
      assertTrue(e.getMessage().startsWith("b"), e.getMessage());
    }
  }

  /** One of the manual's own examples of {@code book.toml}. */
  private static String setting(Random random) throws IOException {
    String page = Damage.pick(List.of("adopting", "book-toml", "levels", "engines"), random);
    Matcher fences =
        Pattern.compile("(?s)```toml\n(.*?)```")
            .matcher(Files.readString(Path.of("../../book/harness/" + page + ".md")));
    return Damage.pick(fences.results().map(fence -> fence.group(1)).toList(), random);
  }

  /** What is read of cram's and scrut's notation, and of mdBook's. */
  @AddLifecycleHook(Fuzzing.class)
  @Property(tries = 500, seed = "5")
  void damagedAdoptedBooks(@ForAll Random random) {
    Map<String, String> files = new TreeMap<>(ADOPTED);
    List<String> paths = List.copyOf(files.keySet());
    String donor = files.get(Damage.pick(paths, random));
    files.compute(Damage.pick(paths, random), (path, text) -> Damage.of(text, donor, random));
    ToyBook book = adopted(files);
    try {
      book.run()
          .forEach(
              result -> assertFalse(result.verdict() instanceof Verdict.Broke, result::toString));
    } catch (BookException e) {
      assertTrue(e.getMessage().matches("(?s)b/[\\w.]+(:\\d+)?: .*"), files + e.getMessage());
    }
  }

  @net.jqwik.api.Example
  void theAdoptedBookPassesUndamaged() {
    adopted(ADOPTED).assertPasses();
  }

  private static ToyBook adopted(Map<String, String> files) {
    ToyBook book = new ToyBook().with("book.toml", "wildcards = true\ntranscripts = ['scrut']\n");
    files.forEach(book::with);
    return book;
  }
}
