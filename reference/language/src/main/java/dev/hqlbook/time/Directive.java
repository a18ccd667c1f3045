package dev.hqlbook.time;

import org.jspecify.annotations.Nullable;

/** What may follow a {@code %} in a pattern. See {@code book/library/time-patterns.md}. */
enum Directive {
  YEAR("Y", 4, Source.DATE),
  SHORT_YEAR("y", 2, Source.DATE),
  MONTH("m", 2, Source.DATE),
  SHORT_MONTH_NAME("b", 0, Source.DATE),
  MONTH_NAME("B", 0, Source.DATE),
  DAY("d", 2, Source.DATE),
  SPACED_DAY("e", 2, Source.DATE),
  DAY_OF_YEAR("j", 3, Source.DATE),
  WEEKDAY("u", 1, Source.DATE),
  SHORT_WEEKDAY_NAME("a", 0, Source.DATE),
  WEEKDAY_NAME("A", 0, Source.DATE),
  ISO_WEEK("V", 2, Source.DATE),
  ISO_YEAR("G", 4, Source.DATE),
  HOUR("H", 2, Source.TIME),
  HOUR_OF_HALF("I", 2, Source.TIME),
  HALF("p", 0, Source.TIME),
  MINUTE("M", 2, Source.TIME),
  SECOND("S", 2, Source.TIME),
  NANOS("f", 9, Source.TIME),
  MICROS("6f", 6, Source.TIME),
  MILLIS("3f", 3, Source.TIME),
  UNIX_SECONDS("s", 1, Source.ZONE),
  OFFSET("z", 0, Source.ZONE),
  COLON_OFFSET(":z", 0, Source.ZONE),
  ZONE("Z", 0, Source.ZONE);

  /** What a value must have for the directive to write it. Each includes those before it. */
  enum Source {
    DATE,
    TIME,
    ZONE
  }

  private final String code;

  /** The digits of a number; 0 for what is no number. */
  final int width;

  final Source source;

  Directive(String code, int width, Source source) {
    this.code = code;
    this.width = width;
    this.source = source;
  }

  static @Nullable Directive of(String code) {
    for (Directive directive : values()) {
      if (directive.code.equals(code)) {
        return directive;
      }
    }
    return null;
  }

  /** The nanoseconds in the last digit of a fraction. */
  int nanosPerDigit() {
    return width == 3 ? 1_000_000 : width == 6 ? 1000 : 1;
  }
}
