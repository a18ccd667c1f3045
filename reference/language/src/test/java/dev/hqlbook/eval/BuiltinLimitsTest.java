package dev.hqlbook.eval;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Stopped;
import dev.hqlbook.host.Limits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the book cannot show of the built-ins, because it depends on the host or on the JDK. */
class BuiltinLimitsTest {
  private static final String ENDLESS =
      """
      import random
      import stats
      fn from(n: Int) : Stream<Int> {
          yield n
          for x in from(n + 1) { yield x }
      }
      ns = from(0) | finite
      """;

  private final Session small = new Session(1_000_000, new Limits(100, 1000));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ns | sort",
        "ns | sort(n => n)",
        "ns | reverse",
        "ns | median",
        "ns | mode",
        "[1, 2] | quantiles(9223372036854775807)",
        "ns | over(order = n => n, into = (n, w) => n)",
        "from(0) | group_runs(n => 0) | take(1)",
        "ns | shuffle(seed = 1)",
        "from(0) | sample(9223372036854775807, seed = 1)",
        "ns | distinct | size",
        "ns | group(n => 0)",
        "ns | count_by(n => n)",
        "ns | to_map(n => n, n => n)",
        "ns | top_k(9223372036854775807)",
        "from(0) | collect(9223372036854775807) | take(1)",
        "ns | window(9223372036854775807)",
        "ns | map(str) | join(\"\")",
        "ns | map(n => {n}) | union_all",
        "ns | map(n => [n]) | concat_all",
        "ns | map(n => Map([n], [n])) | merge_all",
        "ns | reduce([], (xs, n) => concat(xs, [n]))",
        "ns | reduce({}, (s, n) => s.union({n}))",
        "ns | reduce({:}, (d, n) => d.with(str(n), n))",
        "\"ab\".repeat(9223372036854775807)",
        "\"ab\".center(9223372036854775807, \"🌊\")",
        "\"ß\".repeat(501).upper()",
        "\"a\".repeat(100).replace_all(\"\", \"0123456789\")",
        "\"a\".repeat(101).chars()",
        "\"é\".repeat(51).bytes()",
        "fmt(\"{}{}\", \"a\".repeat(500), \"a\".repeat(501))",
      })
  void aValuePastTheHostsLimitIsRefused(String program) {
    Failure failure = assertThrows(Failure.class, () -> small.evaluate(ENDLESS + program));
    assertEquals(Kind.LIMIT_EXCEEDED, failure.kind());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "size; 5000",
        "sum; 12497500",
        "last; 4999",
        "average; 2499.5",
        "mean; 2499.5",
        "pvariance; 2083333.25",
        "map(n => Pair(n, 0 - n)) | correlation; -1.0",
        "top_k(2); [4999, 4998]",
        "count_by(n => n % 2); Map {0: 2500, 1: 2500}",
        "reduce(max); 4999",
        "concat(ns | take(5)) | size; 5005",
      })
  void aFoldOverALazySeqHoldsNoElements(String fold, String result) {
    assertEquals(result, small.evaluate(ENDLESS + "ns | take(5000) | " + fold));
  }

  @ParameterizedTest
  @ValueSource(strings = {"sum", "contains(-1)", "max", "approx_distinct"})
  void aLongFoldNoticesAStop(String fold) {
    Session brief = new Session(10_000, Limits.DEFAULT);
    assertThrows(Stopped.class, () -> brief.evaluate("range(0, 2000000000) | " + fold));
  }

  @Test
  void aComparisonThatContradictsItselfIsAFailureOfItsArgument() {
    String program =
        "range(0, 5000) | sort((a, b) => compare((a * 7919 + b * 104729 + a * b) % 101, 50))";
    Failure failure = assertThrows(Failure.class, () -> new Session().evaluate(program));
    assertEquals("this comparison contradicts itself, so it gives no order", failure.getMessage());
  }
}
