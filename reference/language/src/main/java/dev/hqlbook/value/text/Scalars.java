package dev.hqlbook.value.text;

import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Parses text as a number, a Bool or a time, for typed reads, the {@code to_} functions, casts and
 * comparisons. Each method ignores surrounding whitespace, and returns null for text that spells no
 * such value. See {@code book/io/cells.md}.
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
      case BYTES -> ByteEncoding.BASE64.decode(trim(text.value()));
      case DATE, DATE_TIME, INSTANT, DURATION -> Times.readField(text, kind);
    };
  }

  /**
   * Parses an Int. It accepts a fraction of zeros, unless that could be a group of thousands. It
   * refuses an exponent that adds digits, because a spreadsheet truncates a long id that way.
   */
  public static @Nullable IntValue toInt(StringValue text) {
    String digits = standard(text);
    IntValue plain = digits == null ? null : IntValue.parse(digits);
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
    return digits == null ? null : DecimalValue.inRange(new BigDecimal(digits));
  }

  public static @Nullable FloatValue toFloat(StringValue text) {
    String digits = standard(text);
    return digits == null ? null : FloatValue.parse(digits);
  }

  /** {@code true} or {@code false}, in any letter case. */
  public static @Nullable BoolValue toBool(StringValue text) {
    String word = trim(text.value());
    boolean truth = word.equalsIgnoreCase("true");
    return truth || word.equalsIgnoreCase("false") ? BoolValue.of(truth) : null;
  }

  /** The number as the first of Int, Decimal and Float that holds it. */
  public static @Nullable Value toNumber(String text, Notation notation) {
    String digits = standard(text, notation);
    if (digits == null) {
      return null;
    }
    Value number = IntValue.parse(digits);
    number = number != null ? number : DecimalValue.inRange(new BigDecimal(digits));
    return number != null ? number : FloatValue.parse(digits);
  }

  /** Whether there is nothing but whitespace. */
  public static boolean isBlank(StringValue text) {
    return trim(text.value()).isEmpty();
  }

  /** Whether the text is not blank and is a number in no notation, as a word or a date is. */
  public static boolean isWord(StringValue text) {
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

  /** A fast check that rejects words and dates at their first letter or hyphen. */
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

  static String trim(String text) {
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
