package dev.hqlbook.session;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.Hql;
import dev.hqlbook.Session;
import dev.hqlbook.Settings;
import dev.hqlbook.builtin.RunOptions;
import dev.hqlbook.diagnostic.Severity;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.host.MemoryHost;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The seed that the host chooses, which the book cannot show because it differs in each run. */
class SeedReportTest {
  private static final String DRAWS = "import random\n[random_float(), random_float()]";

  @Test
  void theSeedIsReportedOnceAndRepeatsTheRun() {
    MemoryHost first = runAtInfoLevel(DRAWS);
    long seed = Long.parseLong(first.errors().split("[ ;]", -1)[6]);
    assertEquals(
        """
        execute info[effect]: the evaluation seed is %d; `--seed %1$d` repeats this evaluation
         --> <expression>:1:1
          |
        1 | import random
          | ^
        """
            .formatted(seed),
        first.errors());
    MemoryHost again = MemoryHost.builder().build();
    assertTrue(new Session(again, Settings.builder().seed(seed).build()).run(Hql.ORIGIN, DRAWS));
    assertEquals(first.output(), again.output());
    assertNotEquals(first.output(), runAtInfoLevel(DRAWS).output());
  }

  @Test
  void aSeededCallNeedsNoSeedFromTheHost() {
    assertEquals("", runAtInfoLevel("import random\n[1, 2] | shuffle(seed = 4)").errors());
  }

  @Test
  void theReportIsNoFaultOfAnEmbeddedRun() {
    assertTrue(Hql.compile(DRAWS).run(Map.of()).ok());
  }

  private static MemoryHost runAtInfoLevel(String program) {
    MemoryHost host = MemoryHost.builder().build();
    DriverOptions options =
        new DriverOptions(
            RunOptions.NONE, "", Formats.HQL, false, false, Severity.INFO, List.of(), false);
    assertTrue(new Driver(host, options).run(Hql.ORIGIN, program));
    return host;
  }
}
