package dev.hqlbook.conformance;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.junit.BookTests;
import dev.hqlbook.conformance.run.Runner;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** Named so that Maven runs it only through {@link PlannedBookSuiteTest}, and so only once. */
class PlannedExamples {
  @TestFactory
  Stream<DynamicNode> planned() {
    Book book = Book.read(Path.of("../../book"));
    Runner runner = new Runner(book, book.config().engine("planned"), Runner.DEFAULT_TIMEOUT);
    return BookTests.of(runner, book.examples());
  }
}
