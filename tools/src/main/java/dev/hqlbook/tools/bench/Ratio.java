package dev.hqlbook.tools.bench;

/** How a row words our time next to that of the contender that it is measured against. */
enum Ratio {
  SPEED,
  TIME;

  String of(double ours, double theirs) {
    return this == SPEED
        ? Figures.ratio(theirs / ours) + " as fast"
        : Figures.ratio(ours / theirs) + " its time";
  }
}
