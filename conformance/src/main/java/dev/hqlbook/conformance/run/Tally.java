package dev.hqlbook.conformance.run;

import java.util.Collection;

/** How many examples passed, failed and were skipped. */
public record Tally(int passed, int failed, int skipped) {
  /** Counts results. */
  public static Tally of(Collection<Result> results) {
    int passed = 0;
    int failed = 0;
    for (Result result : results) {
      passed += result.verdict().kind() == Verdict.Kind.PASSED ? 1 : 0;
      failed += result.verdict().kind().failed() ? 1 : 0;
    }
    return new Tally(passed, failed, results.size() - passed - failed);
  }

  /** All three together. */
  public int total() {
    return passed + failed + skipped;
  }

  /** The last line of a run. */
  public String summary() {
    return passed
        + " passed, "
        + failed
        + " failed"
        + (skipped > 0 ? ", " + skipped + " skipped" : "");
  }
}
