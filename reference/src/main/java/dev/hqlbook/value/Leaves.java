package dev.hqlbook.value;

import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import org.jspecify.annotations.Nullable;

/** What a typed read makes of a single leaf. */
final class Leaves {
  private Leaves() {}

  /** The value if it is of this very scalar type, else null. */
  static @Nullable Value exactly(Value value, Type type) {
    boolean fits =
        (value instanceof StringValue && type.equals(Types.STRING))
            || (value instanceof IntValue && type.equals(Types.INT))
            || (value instanceof DecimalValue && type.equals(Types.DECIMAL))
            || (value instanceof FloatValue && type.equals(Types.FLOAT))
            || (value instanceof BoolValue && type.equals(Types.BOOL))
            || (value instanceof Ordering && type.equals(Types.ORDERING));
    return fits ? value : null;
  }

  /** As a record's field takes it: a cell is parsed, and a Float or Decimal takes any number. */
  static @Nullable Value convert(Value value, Type type) {
    if (exactly(value, type) != null) {
      return value;
    }
    if (isCell(value)) {
      return parse(((StringValue) value).value(), type);
    }
    if (Order.isNumber(value) && type.equals(Types.FLOAT)) {
      double near = Order.exact(value).doubleValue();
      return Double.isFinite(near) ? new FloatValue(near) : null;
    }
    return Order.isNumber(value) && type.equals(Types.DECIMAL)
        ? NumberText.decimal(Order.exact(value))
        : null;
  }

  /** Whether an optional field of this type takes the value for absent. */
  static boolean isEmptyCell(Value value, Type type) {
    return isCell(value) && ((StringValue) value).value().isBlank() && !type.equals(Types.STRING);
  }

  /** Whether the value passes as Data with no conversion. */
  static boolean isData(Value value) {
    if (value instanceof MapValue map) {
      boolean[] all = {true};
      map.forEach((key, item) -> all[0] &= key instanceof StringValue && isData(item));
      return all[0];
    }
    if (Data.isList(value)) {
      return ((Elements) value).toList().stream().allMatch(Leaves::isData);
    }
    return value instanceof DataRecord
        || value instanceof StringValue
        || value instanceof BoolValue
        || value == Empty.NULL
        || Order.isNumber(value)
        || (value instanceof RecordValue record && record.def().isOpen());
  }

  /** Says that the value is not of the type. */
  static String isNot(Value value, Type type) {
    String shape = Data.shape(value);
    boolean container = shape.equals("list") || shape.equals("map");
    boolean parsed = isCell(value) && type instanceof Type.Named named && isParsed(named);
    String article = !parsed ? "" : type.equals(Types.INT) ? "an " : "a ";
    return (container ? "a " + shape : Printer.brief(value)) + " is not " + article + type;
  }

  private static boolean isParsed(Type.Named type) {
    return type.def().supertypes().contains(Types.DATA) && !type.def().isRecord();
  }

  private static boolean isCell(Value value) {
    return value instanceof StringValue string && string.origin() == StringValue.Origin.CELL;
  }

  private static @Nullable Value parse(String cell, Type type) {
    if (type.equals(Types.INT)) {
      return NumberText.parseInt(cell);
    } else if (type.equals(Types.FLOAT)) {
      return NumberText.parseFloat(cell);
    } else if (type.equals(Types.DECIMAL)) {
      return NumberText.parseDecimal(cell);
    }
    boolean truth = cell.strip().equalsIgnoreCase("true");
    boolean spelt = truth || cell.strip().equalsIgnoreCase("false");
    return spelt && type.equals(Types.BOOL) ? BoolValue.of(truth) : null;
  }
}
