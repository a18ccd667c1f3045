package dev.hqlbook.sink;

import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.Value;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The cache and resend settings of rules written for sinks that can lose their connection. See
 * {@code book/sink/messages.md}.
 */
final class CacheSettings {
  private static final List<String> FLAGS =
      List.of("enableCache", "cleanCacheAtStop", "resendAlterQueue");
  private static final List<String> COUNTS =
      List.of("memoryCacheThreshold", "maxDiskCache", "bufferPageSize", "resendInterval");
  private static final List<String> TEXTS = List.of("resendIndicatorField", "resendDestination");
  private static final String PRIORITY = "resendPriority";

  private CacheSettings() {}

  /** Refuses a setting of the wrong type. */
  static void check(PropertyReader properties) {
    FLAGS.forEach(name -> properties.flag(name, false));
    COUNTS.forEach(name -> properties.count(name, 0));
    TEXTS.forEach(properties::text);
    Value priority = properties.value(PRIORITY);
    if (priority != null
        && !(priority instanceof IntValue n && Set.of(-1L, 0L, 1L).contains(n.value()))) {
      throw properties.refusal(PRIORITY, "must be -1, 0 or 1");
    }
  }

  /** The settings that are given. One that is false asks for what the sink does anyway. */
  static List<String> askedFor(PropertyReader properties) {
    return Stream.of(FLAGS, COUNTS, TEXTS, List.of(PRIORITY))
        .flatMap(List::stream)
        .filter(name -> properties.has(name) && properties.value(name) != BoolValue.FALSE)
        .toList();
  }
}
