package dev.hqlbook.conformance.report;

import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Shard;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Merges the reports of a run's shards ({@code book/harness/reports.md}). */
final class Shards {
  private final Report first;
  private final SortedMap<Integer, Report> shards = new TreeMap<>();

  private Shards(Report first) {
    this.first = first;
    shards.put(first.shard().index(), first);
  }

  /** Returns a report per run. Each shard joins the first run of its engine that lacks it. */
  static List<Report> merge(List<Report> reports) {
    List<Shards> runs = new ArrayList<>();
    for (Report report : reports) {
      runs.stream()
          .filter(run -> run.lacks(report))
          .findFirst()
          .ifPresentOrElse(
              run -> run.shards.put(report.shard().index(), report),
              () -> runs.add(new Shards(report)));
    }
    return runs.stream().map(Shards::whole).toList();
  }

  private boolean lacks(Report report) {
    return report
            .with(first.shard(), true, List.of())
            .equals(first.with(first.shard(), true, List.of()))
        && report.shard().count() == first.shard().count()
        && report.shard().dealtFrom().equals(first.shard().dealtFrom())
        && !shards.containsKey(report.shard().index());
  }

  /** Interleaves the shards' results, which restores book order. */
  private Report whole() {
    int count = first.shard().count();
    String run = "the run of " + first.engine().name();
    for (int index = 1; index <= count; index++) {
      if (!shards.containsKey(index)) {
        throw new BookException(
            run
                + " is cut off: shard "
                + index
                + "/"
                + count
                + " is missing, or ran other examples or with other settings");
      }
    }
    List<Result> results = new ArrayList<>();
    Set<String> ids = new HashSet<>();
    int longest =
        shards.values().stream().mapToInt(shard -> shard.results().size()).max().orElse(0);
    for (int i = 0; i < longest; i++) {
      for (Report shard : shards.values()) {
        if (i < shard.results().size()) {
          Result result = shard.results().get(i);
          if (!ids.add(result.id())) {
            throw new BookException(run + " has " + result.id() + " twice; its shards do not fit");
          }
          results.add(result);
        }
      }
    }
    return first.with(Shard.WHOLE, true, results);
  }
}
