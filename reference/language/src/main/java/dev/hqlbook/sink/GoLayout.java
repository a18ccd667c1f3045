package dev.hqlbook.sink;

import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses a Go date layout, which states a format by how it shows 2 January 2006, 15:04:05. See
 * {@code book/sink/paths.md}.
 */
final class GoLayout {
  /** Longer forms come first. In {@code _2006} the underscore is text, not a day's padding. */
  private static final Pattern ELEMENT =
      Pattern.compile(
          "January|Jan(?![a-z])|Monday|Mon(?![a-z])|MST|2006|002|0[1-6]|15|__2(?!006)|_2(?!006)"
              + "|[1-5]|PM|pm|[-Z]07(?::00(?::00)?|00(?:00)?)?|[.,](?:0{1,9}|9{1,9})(?![0-9])");

  private GoLayout() {}

  /** The formatter of {@code layout}, in UTC. */
  static DateTimeFormatter formatter(String layout) {
    DateTimeFormatterBuilder format = new DateTimeFormatterBuilder();
    Matcher element = ELEMENT.matcher(layout);
    int end = 0;
    while (element.find()) {
      format.appendLiteral(layout.substring(end, element.start()));
      append(format, element.group());
      end = element.end();
    }
    return format
        .appendLiteral(layout.substring(end))
        .toFormatter(Locale.US)
        .withZone(ZoneOffset.UTC);
  }

  private static void append(DateTimeFormatterBuilder format, String element) {
    int digits = element.length() - 1;
    switch (element.charAt(0)) {
      case 'Z' -> format.appendLiteral('Z');
      case '-' -> format.appendLiteral(element.replace("-07", "+00"));
      case 'p' -> format.appendText(ChronoField.AMPM_OF_DAY, Map.of(0L, "am", 1L, "pm"));
      case '.', ',' -> {
        if (element.endsWith("9")) {
          format.appendFraction(ChronoField.NANO_OF_SECOND, 0, digits, true);
        } else {
          format.appendLiteral(element.charAt(0)).appendPattern("S".repeat(digits));
        }
      }
      // Each on its own: Java's builder fails on a padded number that another number follows.
      default -> format.append(DateTimeFormatter.ofPattern(pattern(element)));
    }
  }

  private static String pattern(String element) {
    return switch (element) {
      case "2006" -> "uuuu";
      case "06" -> "uu";
      case "January" -> "MMMM";
      case "Jan" -> "MMM";
      case "01" -> "MM";
      case "1" -> "M";
      case "Monday" -> "EEEE";
      case "Mon" -> "EEE";
      case "002" -> "DDD";
      case "__2" -> "pppD";
      case "02" -> "dd";
      case "_2" -> "ppd";
      case "2" -> "d";
      case "15" -> "HH";
      case "03" -> "hh";
      case "3" -> "h";
      case "04" -> "mm";
      case "4" -> "m";
      case "05" -> "ss";
      case "5" -> "s";
      case "PM" -> "a";
      default -> "'UTC'";
    };
  }
}
