package dev.hqlbook.conformance.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.run.Allowances;
import dev.hqlbook.conformance.run.Baseline;
import dev.hqlbook.conformance.run.ExampleIdentity;
import dev.hqlbook.conformance.run.Gate;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Runner;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The files in {@code version-1} were written by release 0.1.0, for the book beside them. */
class VersionOneTest {
  private static final Path STORED = Path.of("src/test/resources/version-1");

  private final Book book = Book.read(STORED.resolve("book"));

  private Report run() {
    try (Runner runner =
        new Runner(book, book.config().engine("reference"), Runner.DEFAULT_TIMEOUT)) {
      return Report.of(runner, runner.run(book.examples(), 1, result -> true));
    }
  }

  @Test
  void aBaselineStillGatesAndAnUpdateKeepsAllOfIt() {
    Gate gate =
        new Gate(
            Baseline.read(STORED.resolve("baseline.txt")),
            "baseline.txt",
            ExampleIdentity.all(book, ""),
            id -> true,
            Allowances.NONE);
    List<Result> results = run().results();
    assertTrue(gate.passes(results));
    assertTrue(gate.caveat(Set.of()).orElseThrow().contains("--update-baseline"));
    assertEquals(
        "# hql-book baseline, version 2\nfeatures: live\nallowance: none\n"
            + ("sums.md#sums/2 @" + results.get(1).fingerprint() + " mismatch bad at sums\n")
            + ("sums.md#sums/3 @" + results.get(2).fingerprint() + " skipped\n"),
        gate.updated(results, Set.of("live")).baseline().text());
  }

  @Test
  void aReportOpensWholeAndSaysWhatItCannotTell() {
    Report old = JsonReport.read(STORED.resolve("report.json"));
    Report now = run();
    assertEquals(
        now.results().stream().map(Result::verdict).toList(),
        old.results().stream().map(Result::verdict).toList());
    assertFalse(old.hasFingerprints());
    String text = Comparison.of(List.of(old, now));
    for (String part :
        List.of(
            "1 passed, 1 failed, 1 skipped",
            "of version 1",
            "neither phase nor kind",
            "by id alone",
            "no verdict changed")) {
      assertTrue(text.contains(part), text);
    }
  }
}
