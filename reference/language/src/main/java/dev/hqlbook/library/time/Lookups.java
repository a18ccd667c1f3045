package dev.hqlbook.library.time;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.time.TimePattern;
import dev.hqlbook.time.Zones;
import dev.hqlbook.value.Printer;
import java.time.ZoneId;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A run's cache of compiled patterns and of zones, so that neither is built for each row. */
final class Lookups {
  /** Patterns may come from the data, so the cache is emptied at this size. Zones are few. */
  private static final int MOST_PATTERNS = 1000;

  private final Map<String, TimePattern> patterns = new ConcurrentHashMap<>();
  private final Map<String, ZoneId> zones = new ConcurrentHashMap<>();

  /** The pattern that an argument spells. A bad one fails. */
  static TimePattern pattern(Call call, int parameter) {
    Map<String, TimePattern> known = of(call).patterns;
    TimePattern pattern = known.get(call.string(parameter));
    if (pattern == null) {
      pattern = TimePattern.compile(call.string(parameter));
      if (known.size() >= MOST_PATTERNS) {
        known.clear();
      }
      known.put(pattern.text(), pattern);
    }
    return pattern;
  }

  /** The zone of a name. A bad one fails. */
  static ZoneId zone(Call call, String name) {
    ZoneId zone = of(call).zones.computeIfAbsent(name, Zones::named);
    if (zone == null) {
      throw call.failure(
          Kind.INVALID_ARGUMENT,
          Printer.cut(Printer.quoted(name))
              + " is not a zone: write an IANA name such as \"Europe/Berlin\", or an offset such"
              + " as \"+02:00\"");
    }
    return zone;
  }

  private static Lookups of(Call call) {
    return call.run().io().shared(Lookups.class, Lookups::new);
  }
}
