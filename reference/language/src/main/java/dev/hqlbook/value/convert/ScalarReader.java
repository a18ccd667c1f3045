package dev.hqlbook.value.convert;

import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Cells;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.Mapping;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.Scalars;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.operator.Ordering;
import org.jspecify.annotations.Nullable;

/**
 * Converts one scalar to a field's type, for {@link TypedReader}. See {@code
 * book/io/typed-reads.md}.
 */
final class ScalarReader {
  private static final Scalar.Kind[] KINDS = Scalar.Kind.values();

  private ScalarReader() {}

  /** The value if it is of exactly this scalar type, else null. */
  static @Nullable Value exactly(Value value, Type type) {
    if (value instanceof StringValue text) {
      return type.equals(Types.STRING) ? text.asText() : null;
    }
    boolean fits =
        value instanceof Scalar scalar
            ? type.equals(typeOf(scalar.scalarKind()))
            : value instanceof Ordering && type.equals(Types.ORDERING);
    return fits ? value : null;
  }

  private static Type typeOf(Scalar.Kind kind) {
    return switch (kind) {
      case STRING -> Types.STRING;
      case INT -> Types.INT;
      case DECIMAL -> Types.DECIMAL;
      case FLOAT -> Types.FLOAT;
      case BOOL -> Types.BOOL;
    };
  }

  /**
   * Converts a value for a record's field: a cell is parsed, and a Float or Decimal takes any
   * number.
   */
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
        ? DecimalValue.inRange(Order.exact(value))
        : null;
  }

  /** Whether an optional field of this type takes the value for absent. */
  static boolean isEmptyCell(Value value, Type type) {
    return Cells.isEmpty(value) && !type.equals(Types.STRING);
  }

  /** Whether the value is Data with no conversion. */
  static boolean isData(Value value) {
    return switch (value.kind()) {
      case SCALAR -> Data.isPlainAtAGlance(value);
      case ABSENT -> value == Empty.NULL;
      case LIST -> ((Elements) value).toList().stream().allMatch(ScalarReader::isData);
      case MAPPING -> value instanceof DataRecord || holdsData((Mapping) value);
      case RECORD -> ((RecordValue) value).def().isOpen();
      case UNIT, SOME, RESULT, SET, STREAM, FUNCTION, OPAQUE -> false;
    };
  }

  private static boolean holdsData(Mapping map) {
    boolean[] all = {true};
    map.forEach((key, item) -> all[0] &= key instanceof StringValue && isData(item));
    return all[0];
  }

  /** The message for a value that is not of the type. */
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
    for (Scalar.Kind kind : KINDS) {
      if (type.equals(typeOf(kind))) {
        return Scalars.read(cell, kind);
      }
    }
    return null;
  }
}
