package dev.hqlbook.tools.bench;

import java.math.BigDecimal;

/** What our time should be, next to that of the contender that it is measured against. */
sealed interface Target {
  boolean isMet(double ours, double theirs);

  String goal();

  String result(double ours, double theirs);

  /** At least so many times as fast. */
  record Ahead(double times) implements Target {
    @Override
    public boolean isMet(double ours, double theirs) {
      return theirs >= times * ours;
    }

    @Override
    public String goal() {
      return plain(times) + "x";
    }

    @Override
    public String result(double ours, double theirs) {
      return Figures.ratio(theirs / ours) + " as fast";
    }
  }

  /** At most so many times as long. */
  record Within(double times) implements Target {
    @Override
    public boolean isMet(double ours, double theirs) {
      return ours <= times * theirs;
    }

    @Override
    public String goal() {
      return "within " + plain(times) + "x";
    }

    @Override
    public String result(double ours, double theirs) {
      return Figures.ratio(ours / theirs) + " its time";
    }
  }

  private static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }
}
