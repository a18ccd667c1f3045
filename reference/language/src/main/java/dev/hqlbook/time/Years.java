package dev.hqlbook.time;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;

/** The years that time values span, 0000 to 9999, so that each prints with four digits. */
public final class Years {
  private static final long FIRST_SECOND = -62_167_219_200L;
  private static final long LAST_SECOND = 253_402_300_799L;

  private Years() {}

  public static boolean contain(LocalDate date) {
    return date.getYear() >= 0 && date.getYear() <= 9999;
  }

  public static boolean contain(LocalDateTime time) {
    return contain(time.toLocalDate());
  }

  public static boolean contain(Instant instant) {
    return containSecond(instant.getEpochSecond());
  }

  static boolean containSecond(long unixSeconds) {
    return unixSeconds >= FIRST_SECOND && unixSeconds <= LAST_SECOND;
  }

  /** Throws what {@code java.time} throws past its own range, so that one handler serves both. */
  public static void require(boolean contained) {
    if (!contained) {
      throw new DateTimeException("the year is not from 0000 to 9999");
    }
  }
}
