package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.Hql;
import dev.hqlbook.conformance.junit.BookTests;
import dev.hqlbook.host.MemoryHost;
import dev.hqlbook.host.SystemHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class EmbeddingTest {
  private static final String PRICES = "item,cents\ntea,250\njam,420\n";

  @Test
  void runsInMemory() {
    MemoryHost host = MemoryHost.builder().file("prices.csv", PRICES).build();
    assertEquals(List.of("tea"), Filter.cheap(host, 300));
  }

  @Test
  void runsOnTheDiskAndPrintsUnderSurefire(@TempDir Path directory) throws IOException {
    Files.writeString(directory.resolve("prices.csv"), PRICES);
    try (SystemHost host = new SystemHost(directory)) {
      assertEquals(List.of("tea", "jam"), Filter.cheap(host, 500));
      assertTrue(Hql.run("\"printed by HQL\"", host));
    }
  }

  @TestFactory
  Stream<DynamicNode> book() {
    return BookTests.of("docs");
  }
}
