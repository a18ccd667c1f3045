package dev.hqlbook.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.plan.PipelineCase;
import dev.hqlbook.spark.driver.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;

/** Generated pipelines give the same output, files and diagnostics on Spark as on the reference. */
class SparkDifferentialTest {
  private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 100);
  private static final long SEED = Long.getLong("fuzz.seed", 0) * 1_000_000;

  @Test
  void thePlannersPipelines() {
    compare(PipelineCase::of, ROUNDS);
  }

  @Test
  void joinsSortsAndGroups() {
    compare(ShuffleCase::of, ROUNDS / 2);
  }

  /** Giving up is always right, so most of the programs that succeed must have done so as tasks. */
  private static void compare(LongFunction<PipelineCase> cases, int rounds) {
    int passed = 0;
    int onSpark = 0;
    List<String> repeated = new ArrayList<>();
    for (long seed = SEED; seed < SEED + rounds; seed++) {
      PipelineCase generated = cases.apply(seed);
      Trace trace = new Trace();
      int partBytes = List.of(1, 9, 70, 400).get((int) (seed % 4));
      LocalRun plain = LocalRun.plain(generated.files(), generated.program());
      assertEquals(
          plain,
          LocalRun.onSpark(generated.files(), partBytes, trace, generated.program()),
          "seed " + seed + "\n" + generated.program());
      if (plain.status() == 0) {
        passed++;
        onSpark += trace.finished() > 0 && trace.repeated().isEmpty() ? 1 : 0;
        repeated.addAll(trace.repeated());
      }
    }
    String counts =
        onSpark + " of " + passed + " that succeed ran as tasks, of " + rounds + ": " + repeated;
    assertTrue(passed > rounds / 2 && onSpark > passed * 3 / 4, counts);
    System.out.println(counts);
  }
}
