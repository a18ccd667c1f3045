package dev.hqlbook.time;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A compiled {@code strftime} pattern, such as {@code %d/%m/%Y}. It is immutable. Its parsers give
 * null for text that does not match. See {@code book/library/time-patterns.md}.
 */
public final class TimePattern {
  static final String[] MONTHS =
      "January February March April May June July August September October November December"
          .split(" ", -1);
  static final String[] WEEKDAYS =
      "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(" ", -1);
  static final String[] HALVES = {"AM", "PM"};

  /**
   * A directive or, if that is null, one literal character.
   *
   * @param written the directive as the pattern has it, for messages
   */
  record Item(@Nullable Directive directive, boolean padded, char literal, String written) {}

  private final String text;
  final Item[] items;

  private TimePattern(String text, List<Item> items) {
    this.text = text;
    this.items = items.toArray(new Item[0]);
  }

  /** Compiles a pattern, and fails on an unknown directive. */
  public static TimePattern compile(String text) {
    List<Item> items = new ArrayList<>();
    int at = 0;
    while (at < text.length()) {
      if (text.charAt(at) == '%') {
        int end = directiveEnd(text, at + 1);
        addDirective(items, text.substring(at, end));
        at = end;
      } else {
        items.add(new Item(null, false, text.charAt(at++), ""));
      }
    }
    return new TimePattern(text, items);
  }

  /** Where the directive ends whose text after the {@code %} starts at {@code start}. */
  private static int directiveEnd(String text, int start) {
    if (start == text.length()) {
      throw new Failure(Kind.INVALID_ARGUMENT, "a pattern ends with a lone `%`");
    }
    int code = text.charAt(start) == '-' && start + 1 < text.length() ? start + 1 : start;
    boolean isLong =
        code + 2 <= text.length() && Directive.of(text.substring(code, code + 2)) != null;
    return isLong ? code + 2 : text.offsetByCodePoints(code, 1);
  }

  private static void addDirective(List<Item> items, String written) {
    if (written.equals("%%")) {
      items.add(new Item(null, false, '%', written));
      return;
    } else if (written.equals("%F") || written.equals("%T")) {
      for (Item item : compile(written.equals("%F") ? "%Y-%m-%d" : "%H:%M:%S").items) {
        items.add(new Item(item.directive, item.padded, item.literal, written));
      }
      return;
    }
    boolean padded = !written.startsWith("%-");
    Directive directive = Directive.of(written.substring(padded ? 1 : 2));
    if (directive == null || (!padded && directive.width == 0)) {
      throw new Failure(
          Kind.INVALID_ARGUMENT,
          "`"
              + written
              + "` is not a pattern directive: write one of"
              + " %Y %m %d %H %M %S %f %z %Z %j %a %A %b %B %p %%");
    }
    items.add(new Item(directive, padded, '%', written));
  }

  public @Nullable LocalDate parseDate(String input) {
    LocalDateTime time = parseDateTime(input);
    return time == null ? null : time.toLocalDate();
  }

  public @Nullable LocalDateTime parseDateTime(String input) {
    PatternReader reader = new PatternReader(input, 1);
    return reader.read(this) && reader.atEnd() ? reader.dateTime() : null;
  }

  /** The offset may carry the instant past the range of {@link Years}. */
  public @Nullable Instant parseInstant(String input) {
    PatternReader reader = new PatternReader(input, 1);
    return reader.read(this) && reader.atEnd() ? reader.instant() : null;
  }

  /** Fails if the pattern has a part of the time of day or of the zone. */
  public String format(LocalDate date) {
    requireWithin(Directive.Source.DATE, "Date");
    return formatInUtc(date.atStartOfDay());
  }

  /** Fails if the pattern has a part of the zone. */
  public String format(LocalDateTime time) {
    requireWithin(Directive.Source.TIME, "DateTime");
    return formatInUtc(time);
  }

  /**
   * The instant as the clocks of a zone show it.
   *
   * @throws java.time.DateTimeException if the year there is out of range
   */
  public String format(Instant instant, ZoneId zone, String zoneName) {
    ZoneOffset offset = zone.getRules().getOffset(instant);
    LocalDateTime time =
        LocalDateTime.ofEpochSecond(instant.getEpochSecond(), instant.getNano(), offset);
    Years.require(Years.contain(time));
    return new PatternWriter(time, offset, zoneName).write(this);
  }

  String formatInUtc(LocalDateTime time) {
    return new PatternWriter(time, ZoneOffset.UTC, "UTC").write(this);
  }

  /** The first item that needs more than a value with this much has, or null. */
  @Nullable Item beyond(Directive.Source available) {
    for (Item item : items) {
      if (item.directive != null && item.directive.source.compareTo(available) > 0) {
        return item;
      }
    }
    return null;
  }

  private void requireWithin(Directive.Source available, String type) {
    Item missing = beyond(available);
    if (missing != null) {
      throw new Failure(
          Kind.INVALID_ARGUMENT, "a " + type + " has no part for `" + missing.written + "`");
    }
  }

  /** The text that it was compiled from. */
  public String text() {
    return text;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TimePattern that && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }
}
