package dev.hqlbook.conformance.report;

import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.engine.EngineInfo;
import dev.hqlbook.conformance.run.Allowances;
import dev.hqlbook.conformance.run.Levels;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Runner;
import dev.hqlbook.conformance.run.Shard;
import dev.hqlbook.conformance.run.Tally;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One engine's run of a book, as the JSON report stores it.
 *
 * @param book the book's title
 * @param allowances the ways in which the comparison was less than verbatim
 * @param levels the names of the book's levels, from the lowest up
 * @param complete false if the run stopped before it had run all that it selected
 * @param results in book order
 */
public record Report(
    String book,
    EngineInfo engine,
    Allowances allowances,
    List<String> levels,
    Shard shard,
    boolean complete,
    List<Result> results) {
  /** The report of a whole run. */
  public static Report of(Runner runner, List<Result> results) {
    return new Report(
        runner.book().title(),
        runner.info(),
        runner.allowances(),
        Levels.names(runner.book()),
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

  /** Joins the runs of several books into one report, with the allowances of all. */
  public static Report join(List<Report> parts) {
    return new Report(
        String.join(", ", parts.stream().map(Report::book).distinct().toList()),
        parts.get(0).engine,
        parts.stream().map(Report::allowances).reduce(Allowances.NONE, Allowances::and),
        parts.stream().flatMap(part -> part.levels.stream()).distinct().toList(),
        Shard.WHOLE,
        true,
        parts.stream().flatMap(part -> part.results.stream()).toList());
  }

  /** The same engine and book with other results. */
  public Report with(Shard newShard, boolean isComplete, List<Result> newResults) {
    return new Report(book, engine, allowances, levels, newShard, isComplete, newResults);
  }

  /** The counts. */
  public Tally tally() {
    return Tally.of(results);
  }

  /** The counts of each level that the run reached. */
  public Map<String, Tally> byLevel() {
    return Levels.scores(levels, results);
  }

  /** A sentence with the score of each level, if the book has levels. */
  public Optional<String> levelScores() {
    List<String> scores = new ArrayList<>();
    byLevel()
        .forEach((name, tally) -> scores.add(name + " " + tally.passed() + "/" + tally.total()));
    return scores.isEmpty()
        ? Optional.empty()
        : Optional.of("Levels: " + String.join(", ", scores) + ".");
  }

  /** The results of each chapter, in book order. */
  public Map<String, List<Result>> byChapter() {
    Map<String, List<Result>> chapters = new LinkedHashMap<>();
    for (Result result : results) {
      chapters.computeIfAbsent(result.chapter(), chapter -> new ArrayList<>()).add(result);
    }
    return chapters;
  }

  /** Whether it says what its examples held, which a report of version 1 does not. */
  public boolean hasFingerprints() {
    return results.stream().noneMatch(result -> result.fingerprint().isEmpty());
  }

  /** What qualifies the counts: how they divide, and each allowance. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    notes.add(
        hasFingerprints()
            ? Tally.apart(results)
            : "This report is of version 1, which does not say what its examples held.");
    levelScores().ifPresent(notes::add);
    if (allowances.location() && !hasFingerprints()) {
      notes.add("Of diagnostics, only the location was compared, and neither phase nor kind.");
      notes.addAll(new Allowances(false, allowances.rewrites(), List.of()).sentences());
    } else {
      notes.addAll(allowances.sentences());
    }
    return notes;
  }
}
