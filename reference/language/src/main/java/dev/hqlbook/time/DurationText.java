package dev.hqlbook.time;

import java.math.BigInteger;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Reads and prints ISO 8601 durations. {@code Duration.parse} differs: it has no weeks, and takes a
 * sign on each part. See {@code book/library/time-values.md}.
 */
public final class DurationText {
  /** The letters that may follow the {@code P}, in their order, and the seconds in each unit. */
  private static final String LETTERS = "WDTHMS";

  private static final long[] SECONDS = {604_800, 86_400, 0, 3600, 60, 1};
  private static final int T = LETTERS.indexOf('T');

  private DurationText() {}

  /**
   * The duration that the text spells, or null.
   *
   * @throws ArithmeticException if it is past 64 bits of seconds
   */
  public static @Nullable Duration parse(String text) {
    TimeScanner scanner = new TimeScanner(text);
    boolean negative = !scanner.take('+') && scanner.take('-');
    if (!scanner.takeLetter('P')) {
      return null;
    }
    BigInteger total = BigInteger.ZERO;
    int last = -1;
    while (!scanner.atEnd()) {
      if (last < T && scanner.takeLetter('T')) {
        last = T;
        continue;
      }
      String count = scanner.digits();
      boolean hasFraction = scanner.take('.');
      int nanos = hasFraction ? scanner.fraction(9) : 0;
      last = unitAfter(last, scanner);
      if (count.isEmpty() || nanos < 0 || last < 0 || (hasFraction && SECONDS[last] != 1)) {
        return null;
      }
      total = total.add(nanos(count, SECONDS[last])).add(BigInteger.valueOf(nanos));
    }
    return last < 0 || last == T ? null : Parts.duration(negative ? total.negate() : total);
  }

  /** Takes a unit that may follow the last one on its side of the {@code T}; -1 if none does. */
  private static int unitAfter(int last, TimeScanner scanner) {
    for (int unit = last + 1; unit != T && unit < LETTERS.length(); unit++) {
      if (scanner.takeLetter(LETTERS.charAt(unit))) {
        return unit;
      }
    }
    return -1;
  }

  /** A count is read as a long, since a BigInteger of a million digits would take seconds. */
  private static BigInteger nanos(String count, long secondsEach) {
    try {
      return Parts.nanos(secondsEach, 0).multiply(BigInteger.valueOf(Long.parseLong(count)));
    } catch (NumberFormatException beyond64Bits) {
      throw new ArithmeticException("the count is beyond 64 bits");
    }
  }

  /** Hours, minutes and seconds after one sign, with no part that is zero. */
  public static String of(Duration duration) {
    // The least duration has no negation, so its seconds are negated as an unsigned number.
    boolean borrows = duration.isNegative() && duration.getNano() > 0;
    long seconds = Math.abs(duration.getSeconds() + (borrows ? 1 : 0));
    int nanos = borrows ? 1_000_000_000 - duration.getNano() : duration.getNano();
    long hours = Long.divideUnsigned(seconds, 3600);
    long rest = Long.remainderUnsigned(seconds, 3600);
    StringBuilder text = new StringBuilder(duration.isNegative() ? "-PT" : "PT");
    if (hours > 0) {
      text.append(hours).append('H');
    }
    if (rest >= 60) {
      text.append(rest / 60).append('M');
    }
    if (rest % 60 > 0 || nanos > 0 || seconds == 0) {
      IsoText.putFraction(text.append(rest % 60), nanos);
      text.append('S');
    }
    return text.toString();
  }
}
