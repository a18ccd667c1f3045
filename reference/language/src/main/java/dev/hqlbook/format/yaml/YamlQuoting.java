package dev.hqlbook.format.yaml;

import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.value.text.ScalarMark;
import java.util.HexFormat;

/**
 * Writes a string as a one-line YAML scalar: plain, single-quoted or double-quoted. See {@code
 * book/io/formats-yaml.md}.
 */
final class YamlQuoting {
  private static final String INDICATORS = ",[]{}#&*!|>'\"%@` ";

  /** Some readers end a plain scalar at each of these between brackets. */
  private static final String FLOW_INDICATORS = ",[]{}?:";

  private YamlQuoting() {}

  /**
   * Returns the text unquoted if it was read so, or if every reader takes it for this string.
   * Otherwise quotes it.
   */
  static String plainIfSafe(String text, ScalarMark mark, boolean inFlow) {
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
                quoted.append(escape((char) point));
              } else {
                quoted.appendCodePoint(point);
              }
            });
    return quoted.append('"').toString();
  }

  private static String escape(char unit) {
    int known = "\"\\\n\r\t\b\f".indexOf(unit);
    return known < 0 ? "\\u" + HexFormat.of().toHexDigits(unit) : "\\" + "\"\\nrtbf".charAt(known);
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

  /** Whether a character is unprintable in YAML, or is a line break in YAML 1.1. */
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
