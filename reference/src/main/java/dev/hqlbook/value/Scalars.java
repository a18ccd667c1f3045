package dev.hqlbook.value;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Text as a number or a Bool, for typed reads, {@code to_int} and its kin, casts and comparisons.
 * Whitespace around it is ignored, and each reading is null for text that spells no such value.
 */
public final class Scalars {
  private Scalars() {}

  /** Reads the text as a scalar of the given kind. */
  public static @Nullable Scalar read(StringValue text, Scalar.Kind kind) {
    return switch (kind) {
      case STRING -> text.asText();
      case INT -> toInt(text);
      case DECIMAL -> toDecimal(text);
      case FLOAT -> toFloat(text);
      case BOOL -> toBool(text);
    };
  }

  /**
   * A fraction of zeros is allowed, unless it could be thousands. So is an exponent that adds no
   * digits, unlike the one with which a spreadsheet cuts a long id.
   */
  public static @Nullable IntValue toInt(StringValue text) {
    String digits = standard(text);
    IntValue plain = digits == null ? null : NumberText.parseInt(digits);
    if (plain != null || digits == null) {
      return plain;
    }
    BigDecimal number = new BigDecimal(digits);
    boolean couldGroup =
        number.scale() == 3
            && !text.notation().isStated()
            && standard(text.value(), Notation.POINT) != null
            && standard(text.value(), Notation.COMMA) != null;
    try {
      return couldGroup || number.scale() < 0 ? null : new IntValue(number.longValueExact());
    } catch (ArithmeticException fractionOrBeyond64Bits) {
      return null;
    }
  }

  public static @Nullable DecimalValue toDecimal(StringValue text) {
    String digits = standard(text);
    return digits == null ? null : NumberText.decimal(new BigDecimal(digits));
  }

  public static @Nullable FloatValue toFloat(StringValue text) {
    String digits = standard(text);
    return digits == null ? null : NumberText.parseFloat(digits);
  }

  /** {@code true} or {@code false}, in any letter case. */
  public static @Nullable BoolValue toBool(StringValue text) {
    String word = trim(text.value());
    boolean truth = word.equalsIgnoreCase("true");
    return truth || word.equalsIgnoreCase("false") ? BoolValue.of(truth) : null;
  }

  /** The number as the first of Int, Decimal and Float that holds it. */
  static @Nullable Value toNumber(String text, Notation notation) {
    String digits = standard(text, notation);
    if (digits == null) {
      return null;
    }
    Value number = NumberText.parseInt(digits);
    number = number != null ? number : NumberText.decimal(new BigDecimal(digits));
    return number != null ? number : NumberText.parseFloat(digits);
  }

  /** Whether there is nothing but whitespace. */
  public static boolean isBlank(StringValue text) {
    return trim(text.value()).isEmpty();
  }

  /** Whether the text is not blank and is a number in no notation, as a word or a date is. */
  static boolean isWord(StringValue text) {
    String trimmed = trim(text.value());
    return !trimmed.isEmpty() && !mayBeNumber(trimmed);
  }

  /** Unicode's White_Space, which unlike Java's includes the no-break spaces. */
  public static boolean isSpace(char c) {
    return (c >= '\t' && c <= '\r') || c == 0x85 || Character.isSpaceChar(c);
  }

  private static @Nullable String standard(StringValue text) {
    return standard(text.value(), text.notation());
  }

  private static @Nullable String standard(String text, Notation notation) {
    String trimmed = trim(text);
    // Typeset text has a minus sign of its own.
    return mayBeNumber(trimmed) ? notation.standard(trimmed.replace('−', '-')) : null;
  }

  /** A quick look, which turns away words and dates at their first letter or hyphen. */
  private static boolean mayBeNumber(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean sign = c == '-' || c == '+' || c == '−';
      if (!(c >= '0' && c <= '9') && c != '.' && c != ',' && !(sign && i == 0)) {
        return i > 0 && (c == 'e' || c == 'E');
      }
    }
    return !text.isEmpty();
  }

  private static String trim(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    while (start < end && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }
}
