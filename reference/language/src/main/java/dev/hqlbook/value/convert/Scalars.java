package dev.hqlbook.value.convert;

import dev.hqlbook.value.BytesValue;
import dev.hqlbook.value.Cells;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.text.CellText;
import dev.hqlbook.value.text.Notation;
import dev.hqlbook.value.text.ScalarMark;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Parses text as a scalar, for typed reads, the {@code to_} functions, casts and rewrites. Each
 * method ignores surrounding whitespace, and returns null for text that spells no such value. See
 * {@code book/io/cells.md}.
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
      case BOOL -> Cells.toBool(text);
      case BYTES -> toBytes(text);
      case DATE, DATE_TIME, INSTANT, DURATION -> Times.readField(text, kind);
    };
  }

  /** Base64. YAML allows white space anywhere in a {@code !!binary}, which is usually wrapped. */
  private static @Nullable BytesValue toBytes(StringValue text) {
    boolean wrapped = "!!binary".equals(ScalarMark.of(text.origin()).tag());
    return ByteEncoding.BASE64.decode(
        wrapped ? text.value().replaceAll("\\s", "") : CellText.trim(text.value()));
  }

  /** Whether the value is no string, but a scalar that JSON and YAML hold as one. */
  public static boolean isStoredAsString(Value value) {
    return value instanceof Scalar scalar
        && switch (scalar.scalarKind()) {
          case BYTES, DATE, DATE_TIME, INSTANT, DURATION -> true;
          case STRING, INT, DECIMAL, FLOAT, BOOL -> false;
        };
  }

  /**
   * Whether a typed read of the cell gives this very value, so that the cell can stand for it. A
   * Decimal must have the same digits after its point.
   */
  public static boolean readsAs(StringValue cell, Value wrapped) {
    Value value = Some.unwrap(wrapped);
    if (!(value instanceof Scalar scalar)) {
      return Some.isAbsent(value) && Cells.isBlank(cell);
    }
    return switch (scalar.scalarKind()) {
      case STRING -> cell.value().equals(scalar.text());
      case INT, DECIMAL, FLOAT, BOOL, BYTES, DATE, DATE_TIME, INSTANT, DURATION ->
          scalar.equals(read(cell, scalar.scalarKind()));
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
            && CellText.standard(text.value(), Notation.POINT) != null
            && CellText.standard(text.value(), Notation.COMMA) != null;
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

  private static @Nullable String standard(StringValue text) {
    return CellText.standard(text.value(), text.notation());
  }
}
