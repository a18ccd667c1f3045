package dev.hqlbook.format.yaml;

import dev.hqlbook.format.bytes.DataLimit;
import dev.hqlbook.format.data.DecodedNumbers;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Value;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Resolves plain scalars by the core schema of YAML 1.2, and tells which ones YAML 1.1 reads as
 * another type than string. See {@code book/io/formats-yaml.md}.
 */
final class YamlScalars {
  private static final Pattern INTEGER = Pattern.compile("[-+]?[0-9]++|0o[0-7]++|0x[0-9a-fA-F]++");
  private static final Pattern FRACTION =
      Pattern.compile("[-+]?(\\.[0-9]++|[0-9]++(\\.[0-9]*+)?)([eE][-+]?[0-9]++)?");

  /**
   * Numbers that are read as text: those with a leading zero, which are octal in YAML 1.1 and
   * decimal in 1.2; those that could be a short hash; and those past the limit on exponents.
   */
  private static final Pattern IN_DOUBT =
      Pattern.compile("[-+]?0[0-9]++|(?=.{7})[0-9]++[eE][0-9]++|[0-9]++[eE](?!1000$)[0-9]{4,}+");

  /** The numbers of YAML 1.1 and of Go's reader, once underscores are gone, in lower case. */
  private static final Pattern OLDER_NUMBER =
      Pattern.compile(
          "[-+]?(0x[0-9a-f]*+|0o[0-7]++|0b[01]*+|\\.inf|\\.nan"
              + "|(\\.[0-9]++|[0-9]++(\\.[0-9]*+)?)(e[-+]?[0-9]++)?"
              + "|[0-9]++(?::[0-5]?[0-9])++(\\.[0-9]*+)?)");

  private static final Pattern TIMESTAMP =
      Pattern.compile(
          "[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}(([Tt]|[ \t]++)[0-9]{1,2}:[0-9]{1,2}:[0-9]{1,2}"
              + "([.,][0-9]*+)?[ \t]*+(Z|[-+][0-9]{1,2}(:[0-9]{2})?)?)?");

  private static final Set<String> WORDS =
      Set.of("", "~", "null", "true", "false", "y", "n", "yes", "no", "on", "off", "=", "<<");
  private static final int LONGEST_WORD = 5;

  private YamlScalars() {}

  /** The null, Bool or number that the text spells; null if it is text, as {@code .inf} is. */
  static @Nullable Value resolve(String text) {
    return switch (text) {
      case "", "~", "null", "Null", "NULL" -> Empty.NULL;
      case "true", "True", "TRUE" -> BoolValue.TRUE;
      case "false", "False", "FALSE" -> BoolValue.FALSE;
      default -> startsAsNumber(text) && !hasTwoPoints(text) ? number(text) : null;
    };
  }

  /** Whether every reader takes the text, unquoted, for a string. */
  static boolean isTextToAll(String text) {
    if (startsAsNumber(text)) {
      return hasTwoPoints(text) || !(isNumberToSome(text) || TIMESTAMP.matcher(text).matches());
    }
    return text.length() > LONGEST_WORD || !WORDS.contains(text.toLowerCase(Locale.ROOT));
  }

  static boolean isInteger(String text) {
    return INTEGER.matcher(text).matches();
  }

  static boolean isNumberToSome(String text) {
    return OLDER_NUMBER.matcher(text.replace("_", "").toLowerCase(Locale.ROOT)).matches();
  }

  /** A Float's printed form with the point and the exponent's sign that YAML 1.1 requires. */
  static String portableFloat(String printed) {
    int e = printed.indexOf('e');
    if (e < 0) {
      return printed;
    }
    return printed.substring(0, e)
        + (printed.contains(".") ? "e" : ".0e")
        + (printed.charAt(e + 1) == '-' ? "" : "+")
        + printed.substring(e + 1);
  }

  private static boolean startsAsNumber(String text) {
    return !text.isEmpty() && text.charAt(0) >= '+' && text.charAt(0) <= '9';
  }

  /** Versions and addresses are common, and this clears them without a pattern. */
  private static boolean hasTwoPoints(String text) {
    return text.indexOf('.') != text.lastIndexOf('.');
  }

  private static @Nullable Value number(String text) {
    boolean whole = isInteger(text);
    if (!(whole || FRACTION.matcher(text).matches()) || isInDoubt(text, whole)) {
      return null;
    }
    DataLimit.NUMBER_LENGTH.check(text.length());
    if (!whole) {
      return DecodedNumbers.decimal(text);
    }
    int radix = text.startsWith("0x") ? 16 : text.startsWith("0o") ? 8 : 10;
    return DecodedNumbers.integer(new BigInteger(radix == 10 ? text : text.substring(2), radix));
  }

  /** Most numbers are cleared by their first digit or their point, with no need of the pattern. */
  private static boolean isInDoubt(String number, boolean whole) {
    return (whole ? number.charAt(0) <= '0' : number.indexOf('.') < 0)
        && IN_DOUBT.matcher(number).matches();
  }
}
