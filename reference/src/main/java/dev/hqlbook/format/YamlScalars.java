package dev.hqlbook.format;

import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.math.BigInteger;
import java.util.regex.Pattern;

/** What a plain scalar means in the core schema (YAML 1.2.2, section 10.3.2). */
final class YamlScalars {
  private static final Pattern INTEGER = Pattern.compile("[-+]?[0-9]++|0o[0-7]++|0x[0-9a-fA-F]++");
  private static final Pattern FRACTION =
      Pattern.compile("[-+]?(\\.[0-9]++|[0-9]++(\\.[0-9]*+)?)([eE][-+]?[0-9]++)?");
  private static final Pattern NOT_FINITE =
      Pattern.compile("[-+]?\\.(inf|Inf|INF)|\\.(nan|NaN|NAN)");

  private YamlScalars() {}

  /** HQL has no infinity or NaN, so those stay text. */
  static Value resolve(String text) {
    return switch (text) {
      case "", "~", "null", "Null", "NULL" -> Empty.NULL;
      case "true", "True", "TRUE" -> BoolValue.TRUE;
      case "false", "False", "FALSE" -> BoolValue.FALSE;
      default -> isNumber(text) ? number(text) : new StringValue(text);
    };
  }

  /** Whether a reader would take the text, unquoted, for a string. */
  static boolean readsAsString(String text) {
    return !isNumber(text)
        && resolve(text) instanceof StringValue
        && !(startsAsNumber(text) && NOT_FINITE.matcher(text).matches());
  }

  private static boolean isNumber(String text) {
    return startsAsNumber(text)
        && (INTEGER.matcher(text).matches() || FRACTION.matcher(text).matches());
  }

  private static boolean startsAsNumber(String text) {
    return !text.isEmpty() && text.charAt(0) <= '9';
  }

  private static Value number(String text) {
    DataLimit.NUMBER_LENGTH.check(text.length());
    if (!INTEGER.matcher(text).matches()) {
      return Numbers.decimal(text);
    }
    int radix = text.startsWith("0x") ? 16 : text.startsWith("0o") ? 8 : 10;
    return Numbers.integer(new BigInteger(radix == 10 ? text : text.substring(2), radix));
  }
}
