package dev.hqlbook.conformance.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
}
