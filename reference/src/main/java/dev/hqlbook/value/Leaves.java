package dev.hqlbook.value;

import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import org.jspecify.annotations.Nullable;

/** What a typed read makes of a single leaf. */
final class Leaves {
  private Leaves() {}

  /** The value if it is of this very scalar type, else null. */
  static @Nullable Value exactly(Value value, Type type) {
    if (value instanceof StringValue text) {
      return type.equals(Types.STRING) ? text.asText() : null;
    }
    boolean fits =
        (value instanceof IntValue && type.equals(Types.INT))
            || (value instanceof DecimalValue && type.equals(Types.DECIMAL))
            || (value instanceof FloatValue && type.equals(Types.FLOAT))
            || (value instanceof BoolValue && type.equals(Types.BOOL))
            || (value instanceof Ordering && type.equals(Types.ORDERING));
    return fits ? value : null;
  }

  /** As a record's field takes it: a cell is parsed, and a Float or Decimal takes any number. */
  static @Nullable Value convert(Value value, Type type) {
    Value exact = exactly(value, type);
    if (exact != null) {
      return exact;
    }
    if (value instanceof StringValue cell && cell.isCell()) {
      return parse(cell, type);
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
    return Cells.isEmpty(value) && !type.equals(Types.STRING);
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
    boolean parsed = Cells.isCell(value) && type instanceof Type.Named named && isParsed(named);
    String article = !parsed ? "" : type.equals(Types.INT) ? "an " : "a ";
    String said = (container ? "a " + shape : Printer.brief(value)) + " is not " + article + type;
    String remedy = parsed ? Cells.remedy((StringValue) value, cell -> parse(cell, type)) : null;
    return remedy == null ? said : said + " (" + remedy + ")";
  }

  private static boolean isParsed(Type.Named type) {
    return type.def().supertypes().contains(Types.DATA) && !type.def().isRecord();
  }

  private static @Nullable Value parse(StringValue cell, Type type) {
    if (type.equals(Types.INT)) {
      return Scalars.toInt(cell);
    } else if (type.equals(Types.FLOAT)) {
      return Scalars.toFloat(cell);
    } else if (type.equals(Types.DECIMAL)) {
      return Scalars.toDecimal(cell);
    }
    return type.equals(Types.BOOL) ? Scalars.toBool(cell) : null;
  }
}
