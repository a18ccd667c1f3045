package dev.hqlbook.value;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.value.text.CellText;
import dev.hqlbook.value.text.Notation;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Compares CSV cells with other values. A cell is text that may spell a number or a Bool. See
 * {@code book/io/cells.md}.
 */
public final class Cells {
  private Cells() {}

  /** {@code true} or {@code false}, in any letter case. */
  public static @Nullable BoolValue toBool(StringValue text) {
    String word = CellText.trim(text.value());
    boolean truth = word.equalsIgnoreCase("true");
    return truth || word.equalsIgnoreCase("false") ? BoolValue.of(truth) : null;
  }

  /** The number as the first of Int, Decimal and Float that holds it. */
  static @Nullable Value toNumber(String text, Notation notation) {
    String digits = CellText.standard(text, notation);
    if (digits == null) {
      return null;
    }
    Value number = IntValue.parse(digits);
    number = number != null ? number : DecimalValue.inRange(new BigDecimal(digits));
    return number != null ? number : FloatValue.parse(digits);
  }

  /** Whether there is nothing but whitespace. */
  public static boolean isBlank(StringValue text) {
    return CellText.trim(text.value()).isEmpty();
  }

  /** Whether the text is not blank and is a number in no notation, as a word or a date is. */
  public static boolean isWord(StringValue text) {
    String trimmed = CellText.trim(text.value());
    return !trimmed.isEmpty() && !CellText.mayBeNumber(trimmed);
  }

  public static boolean isCell(Value value) {
    return value instanceof StringValue text && text.isCell();
  }

  /** Whether the value is a cell with nothing but whitespace. */
  public static boolean isEmpty(Value value) {
    return value instanceof StringValue text && text.isCell() && isBlank(text);
  }

  /**
   * {@code ==} of text and another scalar. It fails if the answer depends on an unknown decimal
   * mark.
   */
  static boolean equal(StringValue text, Scalar other) {
    return text.isCell()
        && switch (other.scalarKind()) {
          case INT, DECIMAL, FLOAT -> equalsNumber(text, other);
          case STRING -> text.value().equals(other.text());
          case BOOL -> other.equals(toBool(text));
          case BYTES, DATE, DATE_TIME, INSTANT, DURATION -> false;
        };
  }

  private static boolean equalsNumber(StringValue cell, Value other) {
    Value number = cell.number();
    if (number != null) {
      return Order.compareNumbers(number, other) == 0;
    }
    for (Value reading : readings(cell)) {
      if (Order.compareNumbers(reading, other) == 0) {
        throw doubt(cell);
      }
    }
    return false;
  }

  /** The numbers and Bools that a cell equals, or might. */
  static List<Value> meanings(StringValue cell) {
    Value number = cell.number();
    Value scalar = number != null ? number : toBool(cell);
    return scalar != null ? List.of(scalar) : readings(cell);
  }

  /** Orders two cells: empty ones first, then numbers by value, then other text. */
  static int compare(StringValue a, StringValue b) {
    Value left = a.number();
    Value right = b.number();
    if (left != null && right != null) {
      return Order.compareNumbers(left, right);
    }
    boolean bothMayBeNumbers = (left != null || isInDoubt(a)) && (right != null || isInDoubt(b));
    if (bothMayBeNumbers && !a.equals(b)) {
      throw doubt(left == null ? a : b);
    }
    if (isEmpty(a) || isEmpty(b)) {
      return Boolean.compare(isEmpty(b), isEmpty(a));
    }
    return left != null ? -1 : right != null ? 1 : Order.compareText(a.value(), b.value());
  }

  /**
   * Converts a value that is compared with a number: a cell becomes its number, or absent if empty.
   */
  static Value besideNumber(Value value) {
    if (!(value instanceof StringValue cell && cell.isCell())) {
      return value;
    }
    Value number = cell.number();
    if (number == null && isInDoubt(cell)) {
      throw doubt(cell);
    }
    return number != null ? number : isEmpty(cell) ? Empty.NONE : cell;
  }

  /** Whether the cell is no number, but only because its file's decimal mark is not known. */
  public static boolean isInDoubt(StringValue cell) {
    return !readings(cell).isEmpty();
  }

  /** The numbers that a cell in doubt could be. */
  private static List<Value> readings(StringValue cell) {
    boolean marked = cell.value().indexOf(',') >= 0 || cell.value().indexOf('.') >= 0;
    if (!marked || !cell.isCell() || cell.notation().isStated() || cell.number() != null) {
      return List.of();
    }
    List<Value> readings = new ArrayList<>(0);
    for (Notation stated : List.of(Notation.COMMA, Notation.POINT)) {
      Value reading = toNumber(cell.value(), stated);
      if (reading != null) {
        readings.add(reading);
      }
    }
    return readings;
  }

  /** Which option would let the cell be read, and as what; null if none would. */
  public static @Nullable String remedy(
      StringValue cell, Function<StringValue, @Nullable Value> read) {
    List<String> ways = new ArrayList<>();
    for (String mark : List.of(",", ".")) {
      Value reading = read.apply(new StringValue(cell.value(), Notation.of("", mark)));
      if (reading != null) {
        ways.add(Printer.brief(reading) + " with `Csv(decimal = \"" + mark + "\")`");
      }
    }
    return ways.isEmpty() ? null : "it is " + String.join(", and ", ways);
  }

  /** The failure of a comparison whose answer depends on the decimal mark of this cell. */
  public static Failure doubt(StringValue cell) {
    String shown = Printer.brief(cell);
    return new Failure(
        Kind.SHAPE_MISMATCH,
        "the decimal mark of " + shown + " is in doubt: " + remedy(cell, StringValue::number));
  }
}
