package dev.hqlbook.conformance;

import dev.hqlbook.conformance.junit.BookTests;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** Named so that Maven runs it only through {@link BookSuiteTest}, and so only once. */
class BookExamples {
  @TestFactory
  Stream<DynamicNode> book() {
    return BookTests.of("../../book");
  }
}
