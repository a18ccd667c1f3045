package dev.hqlbook.format;

import dev.hqlbook.value.Mark;

/** The ways to spell a string as a YAML scalar on one line. */
final class YamlText {
  private static final String INDICATORS = ",[]{}#&*!|>'\"%@` ";

  /** Some readers end a plain scalar at each of these between brackets. */
  private static final String FLOW_INDICATORS = ",[]{}?:";

  private YamlText() {}

  /** Plain if every reader takes it so for this string, or if it was read so; and else quoted. */
  static String plainIfSafe(String text, Mark mark, boolean inFlow) {
    if (mark.plain()) {
      return text;
    }
    boolean safe =
        YamlScalars.isTextToAll(text)
            && holdsTogether(text)
            && isPrintable(text)
            && !(inFlow && text.chars().anyMatch(unit -> FLOW_INDICATORS.indexOf(unit) >= 0));
    return safe ? text : quoted(text);
  }

  /** In single quotes, unless it needs an escape. */
  static String quoted(String text) {
    return isPrintable(text) ? "'" + text.replace("'", "''") + "'" : doubleQuoted(text);
  }

  static String doubleQuoted(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    text.codePoints()
        .forEach(
            point -> {
              if (point == '"' || point == '\\' || needsEscape(point)) {
                quoted.append(JsonWriter.escape((char) point));
              } else {
                quoted.appendCodePoint(point);
              }
            });
    return quoted.append('"').toString();
  }

  static boolean isPrintable(String text) {
    for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
      if (needsEscape(text.codePointAt(i))) {
        return false;
      }
    }
    return true;
  }

  /** Whether no part of the text, unquoted, would be taken for YAML's own punctuation. */
  private static boolean holdsTogether(String text) {
    boolean opens =
        INDICATORS.indexOf(text.charAt(0)) >= 0
            || ("-?:".indexOf(text.charAt(0)) >= 0
                && (text.length() == 1 || text.charAt(1) == ' '));
    boolean marks = text.startsWith("---") || text.startsWith("...");
    boolean breaks = text.contains(": ") || text.contains(" #");
    return !(opens || marks || breaks || text.endsWith(":") || text.endsWith(" "));
  }

  /** What YAML does not let stand, and what its version 1.1 takes for a line break. */
  private static boolean needsEscape(int point) {
    return Character.isISOControl(point)
        || Utf8Output.isHalfAPair(point)
        || point == 0x2028
        || point == 0x2029
        || point == 0xFEFF
        || point == 0xFFFE
        || point == 0xFFFF;
  }
}
