package dev.hqlbook.value;

import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.storage.Keys;
import java.util.Arrays;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A value of a declared record type, or of {@code Pair} or {@code Group}. See {@code
 * book/language/records.md}.
 */
public final class RecordValue implements Value {
  private final TypeDef def;
  private final Value[] fields;

  /** The document that an open record was read from, whose other keys it keeps. */
  private final DataRecord.@Nullable Source document;

  private RecordValue(TypeDef def, Value[] fields, DataRecord.@Nullable Source document) {
    this.def = def;
    this.fields = fields;
    this.document = document;
  }

  /** As {@link #of}, for an open record. Keys of the document that are not decoded yet stay so. */
  public static RecordValue open(TypeDef def, Value[] fields, DataRecord document) {
    return new RecordValue(def, fields, document.source());
  }

  /**
   * Takes ownership of {@code fields}, which are in declaration order, optional ones as Options.
   */
  public static RecordValue of(TypeDef def, Value... fields) {
    return new RecordValue(def, fields, null);
  }

  public static RecordValue pair(Value first, Value second) {
    return of(Types.PAIR, first, second);
  }

  public TypeDef def() {
    return def;
  }

  public Value field(int index) {
    return fields[index];
  }

  /** The undeclared keys that an open record keeps. */
  public DataRecord extras() {
    if (document == null) {
      return DataRecord.EMPTY;
    }
    Map<String, Value> entries = document.whole().toMap();
    def.fields().forEach(field -> entries.remove(field.name()));
    return DataRecord.of(entries);
  }

  /** This record with its keys fixed as they were read or declared, and {@code inner} of each. */
  public RecordValue fixedAsGiven(UnaryOperator<Value> inner) {
    DataRecord read = document == null ? DataRecord.EMPTY : document.whole();
    Value[] changed = Arrays.stream(fields).map(inner).toArray(Value[]::new);
    return open(def, changed, read.fixedAsGiven(inner));
  }

  /** Its fields and its extra keys as one Data record. */
  DataRecord toData() {
    DataRecord read = document == null ? DataRecord.EMPTY : document.whole();
    Keys.Derived all = read.keys().withFieldsOf(def);
    Keys keys = all.keys();
    Value[] values = read.valuesFor(all, Empty.NULL);
    for (int i = 0; i < fields.length; i++) {
      values[keys.indexOf(def.fields().get(i).name())] = Data.of(fields[i]);
    }
    return new DataRecord(keys, values).marked(read.marks());
  }

  @Override
  public ValueKind kind() {
    return ValueKind.RECORD;
  }
}
