package dev.hqlbook.conformance.report;

import dev.hqlbook.conformance.book.Escapes;
import dev.hqlbook.conformance.run.ExampleIdentity;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Tally;
import dev.hqlbook.conformance.run.Verdict.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Prints runs side by side by chapter, and the changed verdicts if there are two ({@code
 * book/harness/reports.md}).
 */
public final class Comparison {
  private Comparison() {}

  /** The text that {@code hql-book compare} prints. */
  public static String of(List<Report> runs) {
    List<String> names = names(runs);
    List<Map<String, List<Result>>> columns = runs.stream().map(Report::byChapter).toList();
    Set<String> chapters = new LinkedHashSet<>();
    columns.forEach(column -> chapters.addAll(column.keySet()));
    List<List<String>> rows = new ArrayList<>();
    rows.add(row("chapter", names, name -> name));
    for (String chapter : chapters) {
      rows.add(row(chapter, columns, column -> cell(column.getOrDefault(chapter, List.of()))));
    }
    rows.add(row("total", runs, run -> cell(run.results())));
    StringBuilder text = new StringBuilder(table(rows)).append('\n');
    for (int i = 0; i < runs.size(); i++) {
      text.append(names.get(i) + ": " + runs.get(i).tally().summary() + "\n");
      runs.get(i).notes().forEach(note -> text.append("  " + note + "\n"));
    }
    if (runs.size() == 2) {
      text.append("\nFrom " + names.get(0) + " to " + names.get(1) + ":\n");
      if (!runs.stream().allMatch(Report::hasFingerprints)) {
        text.append("  (matched by id alone, which may have named another example then)\n");
      }
      text.append(changes(runs.get(0), runs.get(1)));
    }
    return Escapes.forLog(text.toString());
  }

  /**
   * The column names. Runs of the same engine are numbered by their position on the command line.
   */
  private static List<String> names(List<Report> runs) {
    List<String> plain =
        runs.stream()
            .map(run -> (run.engine().name() + " " + run.engine().version()).strip())
            .toList();
    List<String> names = new ArrayList<>();
    for (String name : plain) {
      boolean shared = plain.indexOf(name) != plain.lastIndexOf(name);
      names.add(shared ? name + " (" + (names.size() + 1) + ")" : name);
    }
    return names;
  }

  private static <T> List<String> row(String label, List<T> runs, Function<T, String> cell) {
    List<String> row = new ArrayList<>(List.of(label));
    runs.forEach(run -> row.add(cell.apply(run)));
    return row;
  }

  private static String cell(List<Result> results) {
    Tally tally = Tally.of(results);
    String skipped = tally.skipped() > 0 ? " (" + tally.skipped() + " skipped)" : "";
    return results.isEmpty() ? "-" : tally.passed() + "/" + tally.total() + skipped;
  }

  private static String table(List<List<String>> rows) {
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], row.get(i).length());
      }
    }
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      for (int i = 0; i < widths.length; i++) {
        boolean last = i == widths.length - 1;
        text.append(row.get(i))
            .append(last ? "\n" : " ".repeat(widths[i] - row.get(i).length() + 3));
      }
    }
    return text.toString();
  }

  private static String changes(Report before, Report after) {
    Map<ExampleIdentity, Kind> old = new LinkedHashMap<>();
    before.results().forEach(result -> old.put(result.identity(), result.verdict().kind()));
    Map<ExampleIdentity, ExampleIdentity> earlier =
        ExampleIdentity.follow(
            after.results().stream().map(Result::identity).toList(), old.keySet());
    List<List<String>> rows = new ArrayList<>();
    for (Result result : after.results()) {
      Kind was = old.remove(earlier.get(result.identity()));
      Kind now = result.verdict().kind();
      if (was == null) {
        rows.add(List.of("  added", result.id(), now.label()));
      } else if (was != now) {
        rows.add(List.of("  " + change(was, now), result.id(), was.label() + " -> " + now.label()));
      }
    }
    old.forEach((gone, was) -> rows.add(List.of("  removed", gone.id(), was.label())));
    return rows.isEmpty() ? "  no verdict changed\n" : table(rows);
  }

  private static String change(Kind was, Kind now) {
    if (was == Kind.PASSED && now.failed()) {
      return "broken";
    }
    return was.failed() && now == Kind.PASSED ? "fixed" : "changed";
  }
}
