package dev.hqlbook.value.convert;

import dev.hqlbook.time.SavedDates;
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
import dev.hqlbook.value.Opaque;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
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
            ? type.equals(scalar.scalarKind().type())
            : value instanceof Opaque opaque && opaque.isOf(type);
    return fits ? value : null;
  }

  /**
   * Converts a value for a record's field: a cell is parsed, a time or Bytes is parsed from any
   * string, and a Float or Decimal takes any number.
   */
  static @Nullable Value convert(Value value, Type type) {
    Value exact = exactly(value, type);
    if (exact != null) {
      return exact;
    }
    if (value instanceof StringValue text
        && (text.isCell() || Types.isTime(type) || type.equals(Types.BYTES))) {
      return parse(text, type);
    }
    if (Order.isNumber(value) && type.equals(Types.FLOAT)) {
      double near = Order.nearest(value);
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
    String article =
        !parsed || type.equals(Types.BYTES)
            ? ""
            : type.equals(Types.INT) || type.equals(Types.INSTANT) ? "an " : "a ";
    String said = (container ? "a " + shape : Printer.brief(value)) + " is not " + article + type;
    String remedy = null;
    if (value instanceof StringValue text && Types.isTime(type)) {
      remedy = type.equals(Types.DURATION) ? null : slashes(text);
    } else if (parsed) {
      remedy = Cells.remedy((StringValue) value, cell -> parse(cell, type));
    }
    return remedy == null ? said : said + " (" + remedy + ")";
  }

  /** What to do about a string that is nearly a time of this type, or null. */
  static @Nullable String help(Value value, Type type) {
    if (!(value instanceof StringValue text) || !Types.isTime(type)) {
      return null;
    } else if (type.equals(Types.INSTANT) && parse(text, Types.DATE_TIME) != null) {
      return "an Instant needs an offset, such as `Z`; read a time that has none as a `DateTime`";
    }
    boolean isSerial = text.isCell() && text.value().strip().matches("\\d{5}([.,]\\d+)?");
    return isSerial && !type.equals(Types.DURATION)
        ? "a spreadsheet keeps a date as such a number; format the column as dates, and save it again"
        : null;
  }

  /** Why a date with slashes is not read, and what would read it; null for any other text. */
  private static @Nullable String slashes(StringValue text) {
    if (text.dates().stated() != null
        || !SavedDates.hasDayAndMonthWithSlashes(text.value().strip())) {
      return null;
    }
    return "the order of day and month between slashes is never guessed: state it"
        + (text.isCell()
            ? " with `Csv(dates = \"%d/%m/%Y\")` or `Csv(dates = \"%m/%d/%Y\")`"
            : " with `parse_date(\"%d/%m/%Y\")`, as a CSV file's with `Csv(dates = \"%d/%m/%Y\")`");
  }

  private static boolean isParsed(Type.Named type) {
    return type.def().supertypes().contains(Types.DATA) && !type.def().isRecord();
  }

  private static @Nullable Value parse(StringValue cell, Type type) {
    for (Scalar.Kind kind : KINDS) {
      if (type.equals(kind.type())) {
        return Scalars.read(cell, kind);
      }
    }
    return null;
  }
}
