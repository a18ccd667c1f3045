package dev.hqlbook.format.parquet;

import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.storage.Keys;
import java.util.Map;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** A map. In Data it is a record, whose keys are the map's keys as text. */
record MapColumn(Column keys, Column values) implements Column {
  /**
   * The schema of a record that was read from a map.
   *
   * @param keys what each key was before it became text
   */
  record Source(MapColumn column, Map<String, Value> keys) implements Keys.Schema {
    @Override
    public Keys.Schema renamed(Map<String, String> changes) {
      return this;
    }
  }

  static MapColumn of(GroupType map) {
    GroupType entry = map.getType(0).asGroupType();
    return new MapColumn(
        Column.of(entry.getType(0)),
        entry.getFieldCount() > 1 ? Column.of(entry.getType(1)) : TextColumn.NULLS);
  }

  /** A key of the record as it was in its file, or else as text. */
  static Value keyOf(DataRecord record, String name) {
    Value read = record.layout().schema() instanceof Source source ? source.keys.get(name) : null;
    return read == null || read == Empty.NULL ? new StringValue(name) : read;
  }

  @Override
  public Type type(String name, Repetition repetition) {
    Type key = keys.type("key", Repetition.REQUIRED);
    Type value = values.type("value", Repetition.OPTIONAL);
    return Types.buildGroup(repetition)
        .as(LogicalTypeAnnotation.mapType())
        .addField(Types.repeatedGroup().addFields(key, value).named("key_value"))
        .named(name);
  }

  @Override
  public @Nullable Misfit misfitIn(Value value) {
    if (!(value instanceof DataRecord record)) {
      return new Misfit(value, "maps");
    }
    for (int i = 0; i < record.size(); i++) {
      String name = record.keys().name(i);
      Misfit misfit = keys.misfitIn(keyOf(record, name));
      if (misfit != null) {
        return new Misfit(misfit.value(), "maps whose keys are " + misfit.holds());
      } else if (record.value(i) != Empty.NULL) {
        misfit = values.misfitIn(record.value(i));
      }
      if (misfit != null) {
        return misfit;
      }
    }
    return null;
  }

  @Override
  public void write(Value value, RecordConsumer to) {
    DataRecord record = (DataRecord) value;
    to.startGroup();
    if (record.size() > 0) {
      to.startField("key_value", 0);
      record
          .toMap()
          .forEach(
              (name, item) -> {
                to.startGroup();
                keys.writeField("key", 0, keyOf(record, name), to);
                values.writeField("value", 1, item, to);
                to.endGroup();
              });
      to.endField("key_value", 0);
    }
    to.endGroup();
  }

  @Override
  public Column copy() {
    return new MapColumn(keys.copy(), values.copy());
  }
}
