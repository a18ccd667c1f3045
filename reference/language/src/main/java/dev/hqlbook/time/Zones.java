package dev.hqlbook.time;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRulesProvider;
import org.jspecify.annotations.Nullable;

/** Looks up time zones in the Java runtime's database. See {@code book/library/time-zones.md}. */
public final class Zones {
  private static final int FARTHEST_OFFSET = 18 * 3600;

  private Zones() {}

  /** The zone of an IANA name, {@code UTC} or {@code ±HH:MM}; null for any other text. */
  public static @Nullable ZoneId named(String name) {
    if (name.startsWith("+") || name.startsWith("-")) {
      TimeScanner scanner = new TimeScanner(name);
      int offset = scanner.offset(false, false);
      boolean valid = scanner.atEnd() && offset >= -FARTHEST_OFFSET && offset <= FARTHEST_OFFSET;
      return valid ? ZoneOffset.ofTotalSeconds(offset) : null;
    }
    return switch (name) {
      case "UTC" -> ZoneOffset.UTC;
      // IANA names that Java's database leaves out.
      case "EST", "MST", "HST" -> ZoneId.of(name, ZoneId.SHORT_IDS);
      case "ROC" -> ZoneId.of("Asia/Taipei");
      case "GMT+0", "GMT-0" -> ZoneOffset.UTC;
      default -> ZoneRulesProvider.getAvailableZoneIds().contains(name) ? ZoneId.of(name) : null;
    };
  }
}
