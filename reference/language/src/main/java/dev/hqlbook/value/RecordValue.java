package dev.hqlbook.value;

import dev.hqlbook.types.CoreTraits;
import dev.hqlbook.types.Impl;
import dev.hqlbook.types.Trait;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.storage.Keys;
import java.util.Arrays;
import java.util.Map;
import java.util.function.IntFunction;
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

  /** Computes a field that is still null. Only the result of a fork has such fields. */
  private @Nullable IntFunction<Value> compute;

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

  /** A record each of whose fields is computed when it is first read. */
  public static RecordValue lazy(TypeDef def, IntFunction<Value> compute) {
    RecordValue record = of(def, new Value[def.fields().size()]);
    record.compute = compute;
    return record;
  }

  public static RecordValue pair(Value first, Value second) {
    return of(Types.PAIR, first, second);
  }

  public TypeDef def() {
    return def;
  }

  public Value field(int index) {
    if (compute != null && fields[index] == null) {
      fields[index] = compute.apply(index);
    }
    return fields[index];
  }

  /** Whether the field can be read without running anything. */
  public boolean isComputed(int index) {
    return fields[index] != null;
  }

  /** The {@code eq} of the narrowest {@code impl Eq} that serves both records, if one does. */
  @Nullable FunctionValue ownEquality(RecordValue other) {
    return def.inheritsImpls() ? shared(CoreTraits.EQ, "eq", other) : null;
  }

  /** The {@code compare} of the narrowest {@code impl Ord} that serves both, if one does. */
  @Nullable FunctionValue ownOrder(RecordValue other) {
    return def.inheritsImpls() ? shared(CoreTraits.ORD, "compare", other) : null;
  }

  private @Nullable FunctionValue shared(Trait trait, String name, RecordValue other) {
    Impl impl = Impl.serving(trait, def, other.def);
    return impl == null ? null : impl.function(name, FunctionValue.class);
  }

  /** The document that an open record was read from, or null. */
  public @Nullable DataRecord document() {
    return document == null ? null : document.whole();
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
    Value[] changed = new Value[fields.length];
    Arrays.setAll(changed, i -> inner.apply(field(i)));
    return open(def, changed, read.fixedAsGiven(inner));
  }

  /** Its fields and its extra keys as one Data record. */
  DataRecord toData() {
    DataRecord read = document == null ? DataRecord.EMPTY : document.whole();
    Keys.Derived all = read.keys().withFieldsOf(def);
    Keys keys = all.keys();
    Value[] values = read.valuesFor(all, Empty.NULL);
    for (int i = 0; i < fields.length; i++) {
      values[keys.indexOf(def.fields().get(i).name())] = Data.of(field(i));
    }
    return new DataRecord(keys, values).marked(read.marks());
  }

  @Override
  public ValueKind kind() {
    return ValueKind.RECORD;
  }
}
