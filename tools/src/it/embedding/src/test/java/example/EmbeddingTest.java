package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.hqlbook.conformance.junit.BookTests;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class EmbeddingTest {
  @Test
  void runsAProgram() {
    String program = "tap(stdin, Csv) | map(row => row.item) | sink(stdout, Json)";
    assertEquals("\"tea\"\n", Filter.apply(program, "item,cents\ntea,250\n"));
  }

  @TestFactory
  Stream<DynamicNode> book() {
    return BookTests.of("docs");
  }
}
