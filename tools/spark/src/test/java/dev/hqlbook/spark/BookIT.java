package dev.hqlbook.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.EngineConfig;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.report.JsonReport;
import dev.hqlbook.conformance.report.Report;
import dev.hqlbook.conformance.run.Allowances;
import dev.hqlbook.conformance.run.Engines;
import dev.hqlbook.conformance.run.Gate;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Runner;
import dev.hqlbook.conformance.run.Selection;
import dev.hqlbook.conformance.run.Verdict;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds {@code hql-spark} to the book over its port, and leaves a report for the site. */
class BookIT {
  private static final Path BOOK = Path.of("../../book");

  @Test
  void onlyTheBaselineFails(@TempDir Path folder) throws Exception {
    // The launcher's first run makes a class archive, for which the harness would not wait.
    assertEquals(0, new ProcessBuilder("../bin/hql-spark", "--to", "none", "1").start().waitFor());
    Path trace = Files.createFile(folder.resolve("trace.jsonl"));
    Book book = Book.read(BOOK, null);
    EngineConfig port =
        EngineConfig.of(
            "spark",
            EngineConfig.Kind.PORT,
            "../bin/hql-spark --trace '" + trace + "' --jsonl",
            Path.of("").toAbsolutePath());
    Gate gate =
        Gate.read(
            Path.of("baseline.txt"),
            false,
            List.of(book),
            Selection.ALL,
            Allowances.of(book.config(), port));
    List<Result> results = new ArrayList<>();
    int onSpark = 0;
    try (Runner runner = new Runner(book, port, Engines.open(port), Duration.ofMinutes(2));
        InputStream traces = Files.newInputStream(trace)) {
      for (Example example : Selection.ALL.of(book)) {
        Result result = runner.run(example);
        results.add(result);
        boolean ranTasks =
            new String(traces.readAllBytes(), UTF_8)
                .lines()
                .anyMatch(line -> !line.contains("\"on_spark\":0,"));
        onSpark += ranTasks && result.verdict() instanceof Verdict.Passed ? 1 : 0;
      }
      Files.writeString(Path.of("target/spark.json"), JsonReport.write(Report.of(runner, results)));
    }

    assertEquals(List.of(), gate.objections(results));
    assertTrue(gate.passes(results));
    String count =
        onSpark + " of " + results.size() + " examples passed with results from Spark tasks";
    System.out.println(count);
    assertTrue(onSpark >= 100, count);
  }
}
