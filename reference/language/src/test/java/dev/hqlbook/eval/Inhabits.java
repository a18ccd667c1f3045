package dev.hqlbook.eval;

import dev.hqlbook.stream.Flow;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.BytesValue;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.FunctionValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Mapping;
import dev.hqlbook.value.Opaque;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.ResultValue;
import dev.hqlbook.value.SetValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.TimeValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.operator.Descending;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Whether a value is one of a type, worked out from the book's rules and not by the checker. */
final class Inhabits {
  private Inhabits() {}

  static boolean test(Value value, Type type) {
    if (!(type instanceof Type.Named named)) {
      return value instanceof FunctionValue;
    }
    if (named.def().isRecord()) {
      return isRecord(value, named);
    }
    if (named.def().form() == TypeDef.Form.UNION) {
      return named.def().members().stream().anyMatch(m -> test(value, named.specialize(m)));
    }
    return switch (named.def().name()) {
      case "Never" -> false;
      case "Unit" -> value == Empty.UNIT;
      case "Int" -> value instanceof IntValue;
      case "Float" -> value instanceof FloatValue real && Double.isFinite(real.value());
      case "Decimal" -> value instanceof DecimalValue;
      case "String" -> value instanceof StringValue;
      case "Bool" -> value instanceof BoolValue;
      case "Bytes" -> value instanceof BytesValue;
      case "Data" -> isData(value);
      case "SortKey" -> isSortKey(value);
      case "Option" ->
          value == Empty.NONE || (value instanceof Some s && test(s.content(), named.argument(0)));
      case "Result" ->
          value instanceof ResultValue r && test(r.content(), named.argument(r.ok() ? 0 : 1));
      case "List" -> value instanceof ListValue && holds(value, named);
      case "Set" -> value instanceof SetValue && holds(value, named);
      case "Seq" -> isSeq(value) && holds(value, named);
      case "Collection" -> (isSeq(value) || value instanceof SetValue) && holds(value, named);
      case "Stream" -> (isSeq(value) || value instanceof Flow) && holds(value, named);
      case "Map", "OrderedMap", "SortedMap" -> isMap(value, named.argument(0), named.argument(1));
      default -> value instanceof Opaque;
    };
  }

  private static boolean isData(Value value) {
    return value == Empty.NULL
        || (value instanceof RecordValue record && record.def().isOpen())
        || isMap(value, Types.STRING, Types.DATA)
        || value instanceof TimeValue
        || Stream.of(Types.INT, Types.FLOAT, Types.DECIMAL, Types.STRING, Types.BOOL, Types.BYTES)
            .anyMatch(scalar -> test(value, scalar))
        || test(value, Types.SEQ.of(Types.DATA));
  }

  private static boolean isSortKey(Value value) {
    return value instanceof Descending
        || value == Empty.NONE
        || (value instanceof Some some && isSortKey(some.content()))
        || (value instanceof RecordValue record && record.def().of().isSubtypeOf(Types.ORDERABLE))
        || isData(value)
        || test(value, Types.LIST.of(Types.SORT_KEY));
  }

  private static boolean isSeq(Value value) {
    return value instanceof ListValue || (value instanceof Flow flow && flow.isFinite());
  }

  private static boolean holds(Value elements, Type.Named container) {
    return ((Elements) elements)
        .toList().stream().limit(100).allMatch(item -> test(item, container.argument(0)));
  }

  private static boolean isMap(Value value, Type keys, Type values) {
    List<Boolean> entries = new ArrayList<>();
    if (value instanceof Mapping map) {
      map.forEach((key, item) -> entries.add(test(key, keys) && test(item, values)));
    }
    return value instanceof Mapping && !entries.contains(false);
  }

  private static boolean isRecord(Value value, Type.Named type) {
    return value instanceof RecordValue record
        && record.def().descendsFrom(type.def())
        && type.def().fields().stream()
            .allMatch(
                f ->
                    test(
                        record.field(record.def().indexOf(f.name())),
                        type.specialize(f.readType())));
  }
}
