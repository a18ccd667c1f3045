package dev.hqlbook.conformance.report;

import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.engine.EngineInfo;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Runner;
import dev.hqlbook.conformance.run.Shard;
import dev.hqlbook.conformance.run.Tally;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One engine's run of a book, as the JSON report stores it.
 *
 * @param book the book's title
 * @param locationsOnly whether diagnostics were compared by line and column alone
 * @param rewrites the patterns that were rewritten before comparing
 * @param complete false if the run stopped before it had run all that it selected
 * @param results in book order
 */
public record Report(
    String book,
    EngineInfo engine,
    boolean locationsOnly,
    List<String> rewrites,
    Shard shard,
    boolean complete,
    List<Result> results) {
  /** The report of a whole run. */
  public static Report of(Runner runner, List<Result> results) {
    return new Report(
        runner.book().title(),
        runner.info(),
        runner.config().locationsOnly(),
        runner.config().rewrites().stream().map(rewrite -> rewrite.pattern().pattern()).toList(),
        Shard.WHOLE,
        true,
        results);
  }

  /**
   * Reads JSON reports and merges shards, which leaves a report per run, in the order given.
   *
   * @throws BookException if one is cut off or no report, or a shard is missing
   */
  public static List<Report> read(List<Path> files) {
    return Shards.merge(files.stream().map(JsonReport::read).toList());
  }

  /** The runs of several books as one, which owns up to every allowance that any of them had. */
  public static Report join(List<Report> parts) {
    return new Report(
        String.join(", ", parts.stream().map(Report::book).distinct().toList()),
        parts.get(0).engine,
        parts.stream().anyMatch(Report::locationsOnly),
        parts.stream().flatMap(part -> part.rewrites.stream()).distinct().toList(),
        Shard.WHOLE,
        true,
        parts.stream().flatMap(part -> part.results.stream()).toList());
  }

  /** The same engine and book with other results. */
  public Report with(Shard newShard, boolean isComplete, List<Result> newResults) {
    return new Report(book, engine, locationsOnly, rewrites, newShard, isComplete, newResults);
  }

  /** The counts. */
  public Tally tally() {
    return Tally.of(results);
  }

  /** The results of each chapter, in book order. */
  public Map<String, List<Result>> byChapter() {
    Map<String, List<Result>> chapters = new LinkedHashMap<>();
    for (Result result : results) {
      chapters.computeIfAbsent(result.chapter(), chapter -> new ArrayList<>()).add(result);
    }
    return chapters;
  }

  /** A sentence for each way in which the comparison was less than verbatim. */
  public List<String> allowances() {
    List<String> notes = new ArrayList<>();
    if (locationsOnly) {
      notes.add("Diagnostics were compared by location only.");
    }
    if (!rewrites.isEmpty()) {
      notes.add(
          "The engine's output was rewritten by "
              + rewrites.size()
              + " pattern(s) before comparison.");
    }
    return notes;
  }
}
