package dev.hqlbook.format.parquet;

import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.storage.Keys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.Type;

/**
 * Builds Data from Parquet's structs, lists and maps. Each converter passes its value to its
 * parent. See {@code book/io/formats-parquet.md}.
 */
final class GroupConverters {
  private GroupConverters() {}

  static GroupConverter record(GroupType type, StructColumn schema, Consumer<Value> up) {
    List<String> names = type.getFields().stream().map(Type::getName).toList();
    Keys keys = Keys.sorted(names, schema);
    int[] places = names.stream().mapToInt(keys::indexOf).toArray();
    return new Fields(
        type,
        fields -> {
          Value[] sorted = new Value[keys.size()];
          for (int i = 0; i < places.length; i++) {
            sorted[places[i]] = fields[i];
          }
          up.accept(new DataRecord(keys, sorted));
        });
  }

  private static Converter converter(Type type, Consumer<Value> up) {
    if (type.isPrimitive()) {
      return new LeafConverter(type.asPrimitiveType(), up);
    }
    GroupType group = type.asGroupType();
    return switch (GroupKind.of(group)) {
      case LIST -> list(group, up);
      case MAP -> map(group, up);
      case VARIANT -> new VariantConverter(group, up);
      case STRUCT -> record(group, StructColumn.of(group), up);
    };
  }

  private static Converter list(GroupType type, Consumer<Value> up) {
    Type repeated = type.getType(0);
    List<Value> items = new ArrayList<>();
    Converter element =
        GroupKind.wrapsElements(type)
            ? new Fields(repeated.asGroupType(), fields -> items.add(fields[0]))
            : converter(repeated, items::add);
    return new Repeating(element, () -> up.accept(taken(items)));
  }

  /** Converts a map. Each key becomes text, because Data has only String keys. */
  private static Converter map(GroupType type, Consumer<Value> up) {
    Map<String, Value> entries = new LinkedHashMap<>();
    Map<String, Value> keys = new HashMap<>();
    MapColumn column = MapColumn.of(type);
    boolean hasTextKeys = column.keys().equals(ScalarColumn.STRING);
    Converter entry =
        new Fields(
            type.getType(0).asGroupType(),
            pair -> {
              String name = Printer.bare(pair[0]);
              entries.put(name, pair.length > 1 ? pair[1] : Empty.NULL);
              if (!hasTextKeys) {
                keys.put(name, pair[0]);
              }
            });
    return new Repeating(
        entry,
        () -> {
          Keys names =
              Keys.sorted(entries.keySet(), new MapColumn.Source(column, Map.copyOf(keys)));
          up.accept(
              new DataRecord(
                  names, names.names().stream().map(entries::get).toArray(Value[]::new)));
          keys.clear();
          entries.clear();
        });
  }

  private static ListValue taken(List<Value> items) {
    ListValue list = new ListValue(List.copyOf(items));
    items.clear();
    return list;
  }

  /** Gathers a group's fields in the schema's order: null if absent, and a list if repeated. */
  private static final class Fields extends GroupConverter {
    private final Converter[] converters;
    private final Value[] values;
    private final List<Runnable> gatherers = new ArrayList<>();
    private final Consumer<Value[]> up;

    Fields(GroupType type, Consumer<Value[]> up) {
      this.up = up;
      this.values = new Value[type.getFieldCount()];
      this.converters = new Converter[values.length];
      for (int i = 0; i < values.length; i++) {
        int index = i;
        Consumer<Value> into = value -> values[index] = value;
        if (type.getType(i).isRepetition(Type.Repetition.REPEATED)) {
          List<Value> items = new ArrayList<>();
          gatherers.add(() -> values[index] = taken(items));
          into = items::add;
        }
        converters[i] = converter(type.getType(i), into);
      }
    }

    @Override
    public Converter getConverter(int index) {
      return converters[index];
    }

    @Override
    public void start() {
      Arrays.fill(values, Empty.NULL);
    }

    @Override
    public void end() {
      for (int i = 0; i < gatherers.size(); i++) {
        gatherers.get(i).run();
      }
      up.accept(values);
    }
  }

  /** A group whose one field repeats. */
  private static final class Repeating extends GroupConverter {
    private final Converter each;
    private final Runnable atEnd;

    Repeating(Converter each, Runnable atEnd) {
      this.each = each;
      this.atEnd = atEnd;
    }

    @Override
    public Converter getConverter(int index) {
      return each;
    }

    @Override
    public void start() {}

    @Override
    public void end() {
      atEnd.run();
    }
  }
}
