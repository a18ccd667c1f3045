package dev.hqlbook.tools.bench;

import java.util.ArrayList;
import java.util.List;

/** The runs of one contender. */
final class Timing {
  private final List<Double> runs = new ArrayList<>();
  private long peakBytes;

  void add(double seconds, long residentBytes) {
    runs.add(seconds);
    peakBytes = Math.max(peakBytes, residentBytes);
  }

  double totalSeconds() {
    return runs.stream().mapToDouble(Double::doubleValue).sum();
  }

  /** The median. */
  double seconds() {
    List<Double> sorted = runs.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }

  /** The most that any one process of any run had resident. */
  long peakBytes() {
    return peakBytes;
  }
}
