package dev.hqlbook.value;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a CSV cell is beside other values: text that may spell a number or a Bool. */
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
    if (value instanceof StringValue text) {
      return cell.value().equals(text.value());
    } else if (value instanceof IntValue) {
      return value.equals(Scalars.toInt(cell));
    } else if (value instanceof FloatValue) {
      return value.equals(Scalars.toFloat(cell));
    } else if (value instanceof DecimalValue decimal) {
      DecimalValue read = Scalars.toDecimal(cell);
      return read != null && read.value().equals(decimal.value());
    }
    return Some.isAbsent(value) ? Scalars.isBlank(cell) : value.equals(Scalars.toBool(cell));
  }

  /** Whether the cell is no number, but only because its file's decimal mark is not known. */
  static boolean isInDoubt(StringValue cell) {
    return !readings(cell).isEmpty();
  }

  /** The numbers that a cell in doubt could be. */
  static List<Value> readings(StringValue cell) {
    if (!cell.isCell() || cell.notation().isStated() || cell.number() != null) {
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

  /** Which option would make the cell a number, and which number; null if none would. */
  static @Nullable String remedy(StringValue cell) {
    if (!cell.isCell() || cell.number() != null) {
      return null;
    }
    List<String> ways = new ArrayList<>();
    for (String mark : List.of(",", ".")) {
      Value reading = Scalars.toNumber(cell.value(), Notation.of("", mark));
      if (reading != null) {
        ways.add(Printer.brief(reading) + " with `Csv(decimal = \"" + mark + "\")`");
      }
    }
    return ways.isEmpty() ? null : "it is " + String.join(", and ", ways);
  }

  /** The failure of a comparison whose answer hangs on the decimal mark of this cell. */
  public static Failure doubt(StringValue cell) {
    String shown = Printer.brief(cell);
    return new Failure(
        Kind.SHAPE_MISMATCH, "the decimal mark of " + shown + " is in doubt: " + remedy(cell));
  }
}
