package dev.hqlbook.format.parquet;

import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.storage.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a column's type apart from its values.
 *
 * @param above the hints of the struct, list or map that it is in; null for a file's rows
 * @param path the names of the fields that lead to it, joined by dots
 * @param original its type in the file that is being rewritten
 * @param stored its types in Parquet files, the original first and then those that it was read from
 * @param declared its static type, without Option
 */
record Hints(
    @Nullable Hints above,
    String path,
    @Nullable Column original,
    List<Column> stored,
    Type declared) {
  /** Rows that come from more files than this take their hints from the first ones. */
  private static final int MOST_SCHEMAS = 16;

  /** The type of a map literal says nothing of the single columns, so only a record type counts. */
  static Hints ofRows(Type type, @Nullable Column original, @Nullable Column source) {
    Column stored = original != null ? original : source;
    Type row = Types.withoutOption(type);
    boolean isRecord = row instanceof Type.Named named && named.def().isRecord();
    return new Hints(
        null,
        "",
        original,
        stored == null ? List.of() : List.of(stored),
        isRecord ? row : Types.DATA);
  }

  /** These hints, and the schemas that the records were read with. */
  Hints andSchemasOf(List<DataRecord> records) {
    List<Column> all = new ArrayList<>(stored);
    for (int i = 0; i < records.size() && all.size() < MOST_SCHEMAS; i++) {
      Keys.Schema schema = records.get(i).layout().schema();
      Column column =
          schema instanceof MapColumn.Source map
              ? map.column()
              : schema instanceof StructColumn struct ? struct : null;
      if (column != null && !all.contains(column)) {
        all.add(column);
      }
    }
    return new Hints(above, path, original, all, declared);
  }

  @Nullable Column firstStored() {
    return stored.isEmpty() ? null : stored.get(0);
  }

  int depth() {
    return above == null ? 0 : above.depth() + 1;
  }

  /** Whether it is a record type inside itself, whose schema would never end. */
  boolean isRecursive() {
    for (Hints outer = above; outer != null; outer = outer.above) {
      if (declared instanceof Type.Named named
          && named.def().isRecord()
          && outer.declared.equals(declared)) {
        return true;
      }
    }
    return false;
  }

  Scalar.@Nullable Kind declaredKind() {
    for (Scalar.Kind kind : Scalar.Kind.values()) {
      if (declared.equals(kind.type())) {
        return kind;
      }
    }
    return null;
  }

  boolean declaresList() {
    return Types.asSupertype(declared, Types.COLLECTION) != null && declaredMap() == null;
  }

  /** A map of Data is left to its values, which a struct can give a type each. */
  boolean declaresMap() {
    Type.Named map = declaredMap();
    return map != null && !map.argument(1).equals(Types.DATA);
  }

  List<String> declaredNames() {
    return declared instanceof Type.Named named
        ? named.def().fields().stream().map(TypeDef.Field::name).toList()
        : List.of();
  }

  /** The fields of a struct that has had no value. */
  List<String> fieldNames() {
    return declaredNames().isEmpty() && firstStored() instanceof StructColumn struct
        ? struct.names().names().names()
        : declaredNames();
  }

  Hints field(String name) {
    Type type = Types.DATA;
    if (declared instanceof Type.Named named && named.def().indexOf(name) >= 0) {
      type = named.specialize(named.def().fields().get(named.def().indexOf(name)).type());
    }
    return inside(
        above == null ? name : path + "." + name,
        column -> column instanceof StructColumn struct ? struct.field(name) : null,
        type);
  }

  Hints element() {
    return inside(
        path,
        column -> column instanceof ListColumn list ? list.element() : null,
        Objects.requireNonNullElse(Types.element(declared), Types.DATA));
  }

  Hints mapKey() {
    return inside(path, column -> column instanceof MapColumn map ? map.keys() : null, Types.DATA);
  }

  Hints mapValue() {
    Type.Named type = declaredMap();
    return inside(
        path,
        column -> column instanceof MapColumn map ? map.values() : null,
        type == null ? Types.DATA : type.argument(1));
  }

  private Type.@Nullable Named declaredMap() {
    return Types.asSupertype(declared, Types.MAP);
  }

  private Hints inside(String at, Function<Column, @Nullable Column> part, Type type) {
    return new Hints(
        this,
        at,
        original == null ? null : part.apply(original),
        stored.stream().map(part).filter(Objects::nonNull).toList(),
        Types.withoutOption(type));
  }
}
