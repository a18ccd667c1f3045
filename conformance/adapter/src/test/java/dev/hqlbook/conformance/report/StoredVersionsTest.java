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

/**
 * Release 0.1.0 wrote the files in {@code version-1}, and 0.2.0 those in {@code version-2}, both
 * for {@code version-1/book}.
 */
class StoredVersionsTest {
  private static final Path ONE = Path.of("src/test/resources/version-1");
  private static final Path TWO = Path.of("src/test/resources/version-2");

  private final Book book = Book.read(ONE.resolve("book"));

  private Report run() {
    try (Runner runner =
        new Runner(book, book.config().engine("reference"), Runner.DEFAULT_TIMEOUT)) {
      return Report.of(runner, runner.run(book.examples(), 1, result -> true));
    }
  }

  private Gate gate(Path stored) {
    return new Gate(
        Baseline.read(stored.resolve("baseline.txt")),
        "baseline.txt",
        ExampleIdentity.all(book, ""),
        id -> true,
        Allowances.NONE);
  }

  @Test
  void aBaselineOfVersionOneStillGatesAndAnUpdateKeepsAllOfIt() {
    Gate gate = gate(ONE);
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
  void aReportOfVersionOneOpensWholeAndSaysWhatItCannotTell() {
    Report old = JsonReport.read(ONE.resolve("report.json"));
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

  @Test
  void aBaselineOfVersionTwoStillKnowsItsExamples() {
    assertTrue(gate(TWO).passes(run().results()));
  }

  @Test
  void aReportOfVersionTwoOpensWhole() {
    List<Result> stored = JsonReport.read(TWO.resolve("report.json")).results();
    List<Result> now = run().results();
    assertEquals(
        now.stream().map(Result::identity).toList(),
        stored.stream().map(Result::identity).toList());
    assertEquals(
        now.stream().map(Result::verdict).toList(), stored.stream().map(Result::verdict).toList());
  }
}
