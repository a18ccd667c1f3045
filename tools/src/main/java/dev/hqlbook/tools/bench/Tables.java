package dev.hqlbook.tools.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The results as Markdown: one table of ratios, and one with a column for each tool. */
final class Tables {
  private record Row(Workload workload, Map<String, Timing> timings) {
    Timing ours() {
      return Objects.requireNonNull(timings.get(workload.ours().name()));
    }
  }

  private final List<Row> rows = new ArrayList<>();

  /** A contender that was not run has no timing. */
  void add(Workload workload, Map<String, Timing> timings) {
    rows.add(new Row(workload, timings));
  }

  String results() {
    StringBuilder table =
        head(List.of("Workload", "Input", "Our time", "Our memory", "Against", "Result"));
    for (Row row : rows) {
      Workload workload = row.workload;
      double ours = row.ours().seconds();
      Timing against = row.timings.get(workload.against().name());
      String theirs = against == null ? "not run" : Figures.seconds(against.seconds());
      table.append(
          line(
              List.of(
                  workload.name(),
                  workload.amount(),
                  Figures.seconds(ours),
                  Figures.megabytes(row.ours().peakBytes()),
                  workload.against().name() + ", " + theirs,
                  against == null ? "" : workload.ratio().of(ours, against.seconds()))));
    }
    return table.toString();
  }

  /** Empty if no workload was run with a further peer. */
  String peers() {
    List<Row> wide = rows.stream().filter(row -> !row.workload.others().isEmpty()).toList();
    List<String> peers =
        wide.stream().flatMap(row -> row.timings.keySet().stream().skip(1)).distinct().toList();
    if (peers.isEmpty()) {
      return "";
    }
    List<String> titles = new ArrayList<>(List.of("Workload", "Input"));
    titles.addAll(peers);
    StringBuilder table = head(titles);
    for (Row row : wide) {
      List<String> cells = new ArrayList<>(List.of(row.workload.name(), row.workload.amount()));
      for (String peer : peers) {
        Timing timing = row.timings.get(peer);
        cells.add(timing == null ? "" : cell(timing, row.ours()));
      }
      table.append(line(cells));
    }
    return table.toString();
  }

  private static String cell(Timing peer, Timing ours) {
    return Figures.ratio(peer.seconds() / ours.seconds())
        + " ("
        + Figures.seconds(peer.seconds())
        + ", "
        + Figures.megabytes(peer.peakBytes())
        + ")";
  }

  private static StringBuilder head(List<String> titles) {
    return new StringBuilder(line(titles)).append(line(Collections.nCopies(titles.size(), "---")));
  }

  private static String line(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }
}
