package dev.hqlbook.conformance.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.Engine;
import dev.hqlbook.conformance.engine.MemoryEngine;
import dev.hqlbook.conformance.engine.Output;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.TestAbortedException;

class BookTestsTest {
  private static final String GOOD = "# Good\n```text\n$ echo a\na\n```\n";
  private static final String SKIPPED = "# Later\n<!-- run: skip not yet -->\n```hql\n```\n";

  @TempDir Path book;

  private void assertNoRun(String why, Path path, String... globs) {
    String said =
        assertThrows(Throwable.class, () -> BookTests.of(path.toString(), globs).close())
            .getMessage();
    assertTrue(said.contains(why), said);
  }

  @Test
  void eachExampleIsATestAtItsLine() throws Throwable {
    Path file =
        Files.writeString(
            book.resolve("c d.md"), GOOD + "# Bad\n```text\n$ echo a\nb\n```\n" + SKIPPED);
    try (Stream<DynamicNode> chapters = BookTests.of(book.toString())) {
      DynamicContainer chapter = (DynamicContainer) chapters.toList().get(0);
      List<DynamicTest> tests = chapter.getChildren().map(DynamicTest.class::cast).toList();
      assertEquals("c d.md", chapter.getDisplayName());
      assertEquals("c d.md#bad", tests.get(1).getDisplayName());
      assertEquals(
          file.toUri() + "?line=7", tests.get(1).getTestSourceUri().orElseThrow().toString());
      tests.get(0).getExecutable().execute();
      String failure =
          assertThrows(AssertionError.class, tests.get(1).getExecutable()).getMessage();
      assertTrue(failure.contains("c d.md:9: the output of `echo a` differs\n- b\n+ a"), failure);
      assertThrows(TestAbortedException.class, tests.get(2).getExecutable());
    }
  }

  @Test
  void runningNothingFailsAndSaysWhy() throws IOException {
    assertNoRun("there is no such book", book.resolve("missing"));
    assertNoRun("there is no `hql` fence", Files.writeString(book.resolve("a.md"), "Prose."));
    assertNoRun("the filters match none", Files.writeString(book.resolve("b.md"), GOOD), "*#other");
    assertNoRun("all were skipped", Files.writeString(book.resolve("c.md"), SKIPPED));
  }

  /** An engine whose programs are the names of files, which it prints. */
  private static Engine reader() {
    return new MemoryEngine(
        "reader",
        (invocation, directory) -> {
          String program = invocation.arguments().get(1);
          try {
            Thread.sleep(program.equals("forever") ? Long.MAX_VALUE : 0);
            return Output.of(Bytes.of(Files.readAllBytes(directory.resolve(program))));
          } catch (IOException | InterruptedException e) {
            throw new IllegalStateException("cannot read " + program);
          }
        });
  }

  private static String reading(String heading, String program, String expected) {
    return "# %s\n```text file=f\nhere\n```\n```hql\n%s\n```\n```text\n%s\n```\n"
        .formatted(heading, program, expected);
  }

  /** Each test's name, with what it throws and the first line of the message. */
  private List<String> outcomes(BookTests tests) {
    List<String> outcomes = new ArrayList<>();
    try (Stream<DynamicNode> containers = tests.tests()) {
      for (DynamicNode node :
          containers.flatMap(c -> ((DynamicContainer) c).getChildren()).toList()) {
        String outcome = "passed";
        try {
          ((DynamicTest) node).getExecutable().execute();
        } catch (Throwable e) {
          outcome =
              (e instanceof TestAbortedException ? "aborted, " : "failed, ")
                  + e.getMessage().lines().findFirst().orElseThrow();
        }
        outcomes.add(node.getDisplayName() + " " + outcome.replace(book + File.separator, ""));
      }
    }
    return outcomes;
  }

  @Test
  void anEngineInThisJvmIsGatedByItsBaseline() throws IOException {
    String known = book.resolve("known.txt").toString();
    Path chapter =
        Files.writeString(
            book.resolve("c.md"), reading("A", "f", "here") + reading("B", "g", "there"));
    Supplier<BookTests> gated =
        () -> BookTests.book(book.toString()).engine(reader()).baseline(known);
    List<String> green =
        List.of(
            "c.md#a passed",
            "c.md#b aborted, known failure: crash: java.lang.IllegalStateException: cannot read g");
    assertThrows(BookException.class, gated.get()::tests);
    assertEquals(green, outcomes(gated.get().updateBaseline(true)));
    assertEquals(green, outcomes(gated.get()));

    Files.writeString(chapter, reading("A", "f", "elsewhere"));
    assertEquals(
        List.of(
            "c.md#a failed, c.md#a",
            "c.md#b failed, known.txt:4: c.md#b is listed, but has changed or no longer exists"),
        outcomes(gated.get()));
    Files.writeString(chapter, reading("A", "f", "here"));
    Files.writeString(Path.of(known), "c.md#a mismatch\n");
    assertEquals(
        List.of(
            "c.md#a failed, known.txt:1: c.md#a is listed as a mismatch, but passes unexpectedly"),
        outcomes(gated.get()));
  }

  @Test
  void aConfigurationAppliesToTheEngineOfItsName() throws IOException {
    Files.writeString(book.resolve("c.md"), reading("A", "f", "there"));
    String config =
        Files.writeString(
                book.resolve("engines.toml"),
                "[engines.reader]\nin-process = true\nrewrite = [{ pattern = 'here', with = 'there' }]")
            .toString();
    assertEquals(
        List.of("c.md#a passed"),
        outcomes(BookTests.book(book.toString()).config(config).engine(reader())));
    assertEquals(
        List.of("c.md#a failed, c.md#a"),
        outcomes(BookTests.book(book.toString()).config(config).engine("reader")));
  }

  @Test
  void anEngineThatHangsCostsOneExample() throws IOException {
    Files.writeString(book.resolve("c.md"), reading("A", "forever", "here"));
    String known = Files.writeString(book.resolve("known.txt"), "* timeout\n").toString();
    assertEquals(
        List.of("c.md#a aborted, known failure: timeout: still running after 0.05 s"),
        outcomes(
            BookTests.book(book.toString())
                .engine(reader())
                .baseline(known)
                .timeout(Duration.ofMillis(50))));
  }
}
