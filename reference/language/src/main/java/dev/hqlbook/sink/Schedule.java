package dev.hqlbook.sink;

import dev.hqlbook.host.Wait;

/**
 * When files roll. A count or an interval of 0 is off. See {@code book/sink/rolling.md}.
 *
 * @param count the most records in a file
 * @param interval the age past which a check closes a file, in milliseconds
 * @param check the time between checks; unless it is stated, a file closes as soon as it is due
 */
record Schedule(long count, long interval, long check) {
  /** A thousand years. A longer interval changes nothing, but could overflow a sum. */
  private static final long LONGEST = 1000 * 365 * 86_400_000L;

  static Schedule of(PropertyReader properties) {
    long interval = Math.min(properties.count("rollingInterval", 0), LONGEST);
    long check = properties.count("checkInterval", 1);
    if (interval > 0 && check == 0) {
      throw properties.refusal(
          "checkInterval", "must not be 0 when there is a " + properties.spelt("rollingInterval"));
    }
    return new Schedule(properties.count("rollingCount", 0), interval, Math.min(check, interval));
  }

  boolean rolls() {
    return count > 0 || interval > 0;
  }

  /** The first check, counted from {@code start}, at which a file opened then is too old. */
  long closingTime(long start, long opened) {
    return interval == 0
        ? Wait.NEVER
        : start + (Math.floorDiv(opened + interval - start, check) + 1) * check;
  }
}
