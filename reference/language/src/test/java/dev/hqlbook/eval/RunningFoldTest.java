package dev.hqlbook.eval;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.host.Limits;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** A fold that continues from the previous row gives what one that starts again does. */
class RunningFoldTest {
  @Property(seed = "20260101", tries = 300)
  void continuingChangesNoResultOrFailure(
      @ForAll("ints") List<Integer> xs,
      @ForAll("frames") String frame,
      @ForAll("totals") String total) {
    // The frame reaches the steps through `drop(0)`, which no running fold includes.
    assertEquals(outcome(xs, frame + " | drop(0)" + total), outcome(xs, frame + total));
  }

  @Example
  void aRunningTotalTakesLinearlyManySteps() {
    String program =
        "range(0, 20000) | over(order = n => n, into = (n, w) => w | %s | map(abs) | sum) | last";
    for (String frame : List.of("running", "whole")) {
      Session brief = new Session(1_000_000, Limits.DEFAULT);
      assertEquals("199990000", brief.evaluate(program.formatted(frame)));
    }
  }

  @Example
  void aFunctionWithAnEffectIsCalledForEachRowOfEachFrame() {
    String program =
        """
        import random
        range(0, 4)
        | over(order = n => n, into = (n, w) => w | whole | map(m => random_float()) | max)
        | distinct | size
        """;
    assertEquals("4", new Session(1_000_000, Limits.DEFAULT).evaluate(program));
  }

  private static String outcome(List<Integer> xs, String body) {
    String program =
        """
        import stats
        fn totals(xs: List<Int>, k: Int) : Data =
          xs | over(by = n => n %% 2, order = n => n / 4, into = (n, w) => {total: w | %s})
        [totals(%s, 1), totals(%2$s, 2)]
        """
            .formatted(body, "List<Int>(" + xs + ")");
    try {
      return new Session().evaluate(program);
    } catch (Failure failure) {
      return failure.getMessage();
    }
  }

  @Provide
  Arbitrary<List<Integer>> ints() {
    return Arbitraries.integers().between(-12, 12).list().ofMaxSize(14);
  }

  @Provide
  Arbitrary<String> frames() {
    return Arbitraries.of("running", "whole");
  }

  @Provide
  Arbitrary<String> totals() {
    Arbitrary<List<String>> stages =
        Arbitraries.of(
                " | map(m => m * k)",
                " | map(m => m - n)",
                " | map(m => 100 / (m - 7))",
                " | map(m => m + w.rank())",
                " | map(m => m given m > 0) | somes",
                " | filter(m => m < n)",
                " | filter(m => m % 3 != 0)",
                " | distinct")
            .list()
            .ofMaxSize(3);
    Arbitrary<String> fold =
        Arbitraries.of(
            "sum",
            "size",
            "count(n)",
            "last",
            "max",
            "min_by(abs)",
            "average",
            "stdev",
            "any(m => m > 5)",
            "find(m => m < 0)",
            "reduce(n, +)",
            "reduce((a, b) => a - b)");
    return Combinators.combine(stages, fold).as((all, last) -> String.join("", all) + " | " + last);
  }
}
