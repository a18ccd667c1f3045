package dev.hqlbook.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookConfig;
import dev.hqlbook.conformance.book.DiagnosticParts;
import dev.hqlbook.conformance.book.DiagnosticPatterns;
import dev.hqlbook.conformance.book.MarkdownTree;
import dev.hqlbook.conformance.junit.BookTests;
import dev.hqlbook.conformance.run.Runner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Node;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The chapters on the format show examples inside other fences, where no run of the book looks. */
class HarnessChaptersTest {
  static List<String> fences(String chapter, String info) throws IOException {
    Node page =
        MarkdownTree.builder()
            .build()
            .parse(Files.readString(Path.of("../../book/harness", chapter)));
    List<String> found = new ArrayList<>();
    for (Node node = page; node != null; node = MarkdownTree.next(node, page)) {
      if (node instanceof FencedCodeBlock fence && fence.getInfo().equals(info)) {
        found.add(fence.getLiteral());
      }
    }
    assertFalse(found.isEmpty());
    return found;
  }

  @TestFactory
  Stream<DynamicNode> theExamplesOfExamplesPass() throws IOException {
    ToyBook samples = new ToyBook();
    for (String chapter : List.of("examples.md", "transcripts.md")) {
      samples.with(chapter, String.join("\n# Next\n", fences(chapter, "markdown")));
    }
    Book book = samples.read();
    return BookTests.of(
        new Runner(book, book.config().engine("reference"), Runner.DEFAULT_TIMEOUT),
        book.examples());
  }

  @Test
  void theDefaultsAreAsTheBookSays() throws IOException {
    BookConfig stated =
        new ToyBook()
            .with("book.toml", String.join("\n", fences("book-toml.md", "toml")))
            .read()
            .config();
    assertEquals(BookConfig.defaults().modes(), stated.modes());
    assertEquals(patterns(BookConfig.defaults()), patterns(stated));
  }

  private static String patterns(BookConfig config) {
    DiagnosticPatterns all = config.diagnostics();
    DiagnosticParts parts = all.parts();
    return List.of(
            all.errors(),
            all.warnings(),
            all.status(),
            parts.phases(),
            parts.kind(),
            parts.location())
        .toString();
  }
}
