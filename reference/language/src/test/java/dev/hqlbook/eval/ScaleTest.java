package dev.hqlbook.eval;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.diagnostic.DiagnosticText;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Phase;
import dev.hqlbook.diagnostic.SourceDiagnostic;
import dev.hqlbook.diagnostic.Stopped;
import dev.hqlbook.host.Limits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Large and deep programs. Work is counted in checkpoints, so nothing here depends on a clock. */
class ScaleTest {
  private static final String NATURALS =
      """
      fn from(n: Int) : Stream<Int> {
          yield n
          for x in from(n + 1) {
              yield x
          }
      }
      """;

  private final Session session = new Session(50_000_000, Limits.DEFAULT);

  @Test
  void aGeneratorThatLoopsOverItselfYieldsInLinearTime() {
    assertEquals("[1000000]", session.evaluate(NATURALS + "from(0) | drop(1000000) | take(1)"));
  }

  @Test
  void recursionInsideTheLastRoundOfALoopLeavesNothingOnTheStack() {
    String program =
        """
        fn down(n: Int) : Seq<Int> {
            for m in ([n] given n > 0) {
                yield m
                for x in down(m - 1) {
                    yield x
                }
            }
        }
        down(2100000) | size
        """;
    assertEquals("2100000", session.evaluate(program));
  }

  @Test
  void recursionGoesTenThousandDeepThroughABuiltIn() {
    String program =
        """
        fn depth(n: Int) : Int = 0 given n == 0 otherwise ([n] | map(m => depth(m - 1) + 1) | sum)
        depth(10000)
        """;
    assertEquals("10000", session.evaluate(program));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fn f(n: Int) : Int = f(n + 1)\nf(0)",
        "fn f() : Seq<Int> {\n for x in f() {\n yield x\n }\n}\nf()",
        "fn f() : Seq<Int> {\n for x in f() {\n yield x + 1\n }\n}\nf()",
      })
  void endlessRecursionEndsInAShortDiagnostic(String program) {
    Failure failure = assertThrows(Failure.class, () -> session.evaluate(program));
    assertEquals(Kind.LIMIT_EXCEEDED, failure.kind());
    String text = DiagnosticText.of(failure.toDiagnostic(Phase.EXECUTE, false));
    assertTrue(text.length() < 500, text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"(", "[", "{a: ", "not ", "x => ", "match ", "f(", "1 given true otherwise "})
  void nestingPastTheLimitIsRefused(String opening) {
    SourceDiagnostic refusal = session.check(opening.repeat(100_000)).diagnostics().get(0);
    assertEquals("a program nests at most 1000 levels deep", refusal.message());
  }

  @Test
  void aLongChainOfOperatorsIsNoNesting() {
    assertEquals("20001", session.evaluate("1" + " + 1".repeat(20_000)));
  }

  @Test
  void aTypeThatDoublesWithEachStatementIsRefused() {
    String program = "p = 1\n" + "p = Pair(p, p)\n".repeat(60);
    assertEquals(Kind.LIMIT_EXCEEDED, session.check(program).diagnostics().get(0).kind());
  }

  @Test
  void nestedFoldsWhoseTypesGrowAreRefusedBeforeTheyTakeForever() {
    String program = "[1] | reduce([], (a, x) => concat(a, ".repeat(40) + "[x]" + "))".repeat(40);
    assertEquals(Kind.LIMIT_EXCEEDED, session.check(program).diagnostics().get(0).kind());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "reduce({m: {:}}, (d, n) => {m: d.m.with(str(n), d.m.get(str(n)))}) | get(\"m\") | keys",
        "reduce({xs: []}, (d, n) => {xs: concat(d.xs.to_list(), [[n]])}) | get(\"xs\") | to_list",
        "reduce(range(0, 20000), (queue, n) => concat(queue | drop(1), [n]))",
        "reduce(Map([], []), (m, n) => m.with(n, m.keys | size)) | values",
      })
  void aFoldDoesNotGoOverItsAccumulatorAtEachElement(String fold) {
    Session brief = new Session(2_000_000, Limits.DEFAULT);
    assertEquals("20000", brief.evaluate("range(0, 20000) | " + fold + " | size"));
  }

  @Test
  void aStopEndsTheComparisonOfAValueThatDoublesAtEachLevel() {
    String program = "d = range(0, 60) | reduce({:}, (d, n) => {l: d, r: d})\nd == d";
    assertThrows(Stopped.class, () -> new Session(10_000, Limits.DEFAULT).evaluate(program));
  }

  @Test
  void unionsThatUnfoldWithoutEndAreNoSubtypes() {
    String program =
        """
        type Box<T> { v : T }
        type U<T> = union { Box<U<List<T>>>, Int }
        type V<T> = union { Box<V<List<T>>>, Int }
        fn f(u: U<Int>) : V<Int> = u
        """;
    assertEquals(Kind.TYPE_MISMATCH, session.check(program).diagnostics().get(0).kind());
  }

  @Test
  void aBranchOverAStreamHoldsNoElements() {
    Session small = new Session(Long.MAX_VALUE, new Limits(100, 1000));
    String program =
        NATURALS
            + """
            fn total(xs: Stream<Int>) : Int = xs | finite | sum
            from(1) | tee odd = filter(n => n % 2 == 1) | tee sum = total | drop(4999) | take(1)
            sum
            """;
    assertEquals("12502500", small.evaluate(program));
  }

  @Test
  void aStopUnwindsAnEndlessProgramAndItsBranchThread() {
    String program =
        NATURALS + "fn all(xs: Stream<Int>) : Int = xs | finite | size\nfrom(1) | tee n = all\nn";
    Session brief = new Session(10_000, Limits.DEFAULT);
    assertThrows(Stopped.class, () -> brief.evaluate(program));
    assertEquals("2", brief.evaluate("1 + 1"));
  }
}
