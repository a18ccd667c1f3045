package dev.hqlbook.value.text;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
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

  public static boolean isCell(Value value) {
    return value instanceof StringValue text && text.isCell();
  }

  /** Whether the value is a cell with nothing but whitespace. */
  public static boolean isEmpty(Value value) {
    return value instanceof StringValue text && text.isCell() && Scalars.isBlank(text);
  }

  /**
   * Whether a typed read of the cell gives this very value, so that the cell can stand for it. A
   * Decimal must have the same digits after its point.
   */
  public static boolean readsAs(StringValue cell, Value wrapped) {
    Value value = Some.unwrap(wrapped);
    if (!(value instanceof Scalar scalar)) {
      return Some.isAbsent(value) && Scalars.isBlank(cell);
    }
    return switch (scalar.scalarKind()) {
      case STRING -> cell.value().equals(scalar.text());
      case INT, DECIMAL, FLOAT, BOOL, BYTES, DATE, DATE_TIME, INSTANT, DURATION ->
          scalar.equals(Scalars.read(cell, scalar.scalarKind()));
    };
  }

  /**
   * {@code ==} of text and another scalar. It fails if the answer depends on an unknown decimal
   * mark.
   */
  public static boolean equal(StringValue text, Scalar other) {
    return text.isCell()
        && switch (other.scalarKind()) {
          case INT, DECIMAL, FLOAT -> equalsNumber(text, other);
          case STRING, BOOL -> readsAs(text, other);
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
  public static List<Value> meanings(StringValue cell) {
    Value number = cell.number();
    Value scalar = number != null ? number : Scalars.toBool(cell);
    return scalar != null ? List.of(scalar) : readings(cell);
  }

  /** Orders two cells: empty ones first, then numbers by value, then other text. */
  public static int compare(StringValue a, StringValue b) {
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
  public static Value besideNumber(Value value) {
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
      Value reading = Scalars.toNumber(cell.value(), stated);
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
