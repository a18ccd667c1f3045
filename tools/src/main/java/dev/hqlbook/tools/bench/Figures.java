package dev.hqlbook.tools.bench;

import java.util.Locale;

/** Measurements as the tables spell them. */
final class Figures {
  private Figures() {}

  static String seconds(double seconds) {
    return seconds < 0.2
        ? Math.round(seconds * 1000) + " ms"
        : String.format(Locale.ROOT, seconds < 10 ? "%.2f s" : "%.1f s", seconds);
  }

  static String ratio(double ratio) {
    return String.format(Locale.ROOT, ratio < 10 ? "%.2fx" : "%.1fx", ratio);
  }

  static String megabytes(long bytes) {
    return count(Math.round(bytes / 1e6)) + " MB";
  }

  static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }
}
