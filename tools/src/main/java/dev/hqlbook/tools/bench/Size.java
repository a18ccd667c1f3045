package dev.hqlbook.tools.bench;

import java.util.Locale;

/** How much input a workload gets. */
enum Size {
  /** Enough to see that everything runs. */
  SMALL(6_600, 200, 10),
  USUAL(660_000, 10_000, 200),
  LARGE(3_300_000, 100_000, 1_000);

  final int events;
  final int examples;
  final int chapters;

  Size(int events, int examples, int chapters) {
    this.events = events;
    this.examples = examples;
    this.chapters = chapters;
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
