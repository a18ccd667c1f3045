package dev.hqlbook.time;

import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.Year;
import org.jspecify.annotations.Nullable;

/** Builds dates and times from numbers. A bad one gives null, as an exception per row is slow. */
public final class Parts {
  private static final BigInteger NANOS_PER_SECOND = BigInteger.valueOf(1_000_000_000);

  private Parts() {}

  public static @Nullable LocalDate date(long year, long month, long day) {
    boolean valid =
        within(year, 0, 9999)
            && within(month, 1, 12)
            && within(day, 1, Month.of((int) month).length(Year.isLeap(year)));
    return valid ? LocalDate.of((int) year, (int) month, (int) day) : null;
  }

  public static @Nullable LocalTime time(long hour, long minute, long second, long nanosecond) {
    boolean valid =
        within(hour, 0, 23)
            && within(minute, 0, 59)
            && within(second, 0, 59)
            && within(nanosecond, 0, 999_999_999);
    return valid ? LocalTime.of((int) hour, (int) minute, (int) second, (int) nanosecond) : null;
  }

  /** As {@link #time}, for text, in which a leap second reads as the second before it. */
  static @Nullable LocalTime writtenTime(long hour, long minute, long second, long nanosecond) {
    return time(hour, minute, second == 60 ? 59 : second, nanosecond);
  }

  /** The duration of so many nanoseconds. Past 64 bits of seconds, an ArithmeticException. */
  public static Duration duration(BigInteger nanos) {
    BigInteger fraction = nanos.mod(NANOS_PER_SECOND);
    long seconds = nanos.subtract(fraction).divide(NANOS_PER_SECOND).longValueExact();
    return Duration.ofSeconds(seconds, fraction.longValue());
  }

  /** Seconds and nanoseconds as nanoseconds, of which a long holds only 292 years. */
  public static BigInteger nanos(long seconds, long nanos) {
    return BigInteger.valueOf(seconds).multiply(NANOS_PER_SECOND).add(BigInteger.valueOf(nanos));
  }

  private static boolean within(long number, int least, int most) {
    return number >= least && number <= most;
  }
}
