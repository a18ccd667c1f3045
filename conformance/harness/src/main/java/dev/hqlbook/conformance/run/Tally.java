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

  /** Counts the results on valid programs, or those on invalid ones. */
  public static Tally of(Collection<Result> results, boolean invalid) {
    return of(results.stream().filter(result -> result.invalid() == invalid).toList());
  }

  /** A sentence that counts the two apart, since refusing everything passes some invalid ones. */
  public static String apart(Collection<Result> results) {
    Tally valid = of(results, false);
    Tally invalid = of(results, true);
    return "Passed: "
        + valid.passed
        + "/"
        + valid.total()
        + " valid programs, "
        + invalid.passed
        + "/"
        + invalid.total()
        + " invalid.";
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
