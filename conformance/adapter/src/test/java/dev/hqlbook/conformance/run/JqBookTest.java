package dev.hqlbook.conformance.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.report.VerdictText;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The harness on a language and on engines that this project did not write. */
class JqBookTest {
  @ParameterizedTest
  @CsvSource({"jq, jq-1.6", "gojq, gojq 0.12.11"})
  void theEngineFailsExactlyWhatItsBaselineLists(String engine, String version) {
    boolean asListed = versionOf(engine).startsWith(version);
    Book book = Book.read(Path.of("../jq/book"));
    Baseline baseline = Baseline.read(Path.of("../jq/baselines", engine + ".txt"));
    try (Runner runner = new Runner(book, book.config().engine(engine), Runner.DEFAULT_TIMEOUT)) {
      List<Result> results = runner.run(book.examples(), 2, result -> true);
      List<Result> notPassed =
          results.stream()
              .filter(result -> result.verdict().kind() != Verdict.Kind.PASSED)
              .toList();
      if (!asListed) {
        // Another release differs in other examples, but only in a few, and breaks on none.
        List<String> details = notPassed.stream().map(VerdictText::of).toList();
        assertTrue(notPassed.size() <= results.size() / 4, details::toString);
        assertTrue(
            notPassed.stream().allMatch(r -> r.verdict().kind() == Verdict.Kind.MISMATCH),
            details::toString);
        return;
      }
      Gate gate =
          new Gate(
              baseline, "baseline", ExampleIdentity.all(book, ""), id -> true, runner.allowances());
      assertEquals(
          List.of(), notPassed.stream().filter(gate::rejects).map(VerdictText::of).toList());
      assertEquals(List.of(), gate.objections(results));
    }
  }

  private static String versionOf(String engine) {
    try {
      Process process = new ProcessBuilder(engine, "--version").start();
      return new String(process.getInputStream().readAllBytes(), UTF_8);
    } catch (IOException e) {
      return abort(engine + " is not installed");
    }
  }
}
