package dev.hqlbook.value;

import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;

/** A value of a declared record type, or of {@code Pair} or {@code Group}. */
public final class RecordValue implements Value {
  private final TypeDef def;
  private final Value[] fields;
  private final DataRecord extras;

  /**
   * Takes over {@code fields}, which are in declaration order, optional ones as Options.
   *
   * @param extras the undeclared keys that an open record keeps
   */
  public RecordValue(TypeDef def, Value[] fields, DataRecord extras) {
    this.def = def;
    this.fields = fields;
    this.extras = extras;
  }

  public static RecordValue of(TypeDef def, Value... fields) {
    return new RecordValue(def, fields, DataRecord.EMPTY);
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

  public DataRecord extras() {
    return extras;
  }
}
