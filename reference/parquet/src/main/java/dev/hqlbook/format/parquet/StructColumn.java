package dev.hqlbook.format.parquet;

import dev.hqlbook.format.data.Columns;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.storage.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/**
 * A struct, or the columns of a whole file. The records that are read from one carry it as their
 * schema. Only a writer's own instance is used to write, since writing caches where the keys are.
 */
final class StructColumn implements Column, Keys.Schema {
  private final Columns names;
  private final List<Column> fields;
  private final @Nullable GeoMetadata geo;

  StructColumn(List<String> names, List<Column> fields) {
    this(names, fields, null);
  }

  private StructColumn(List<String> names, List<Column> fields, @Nullable GeoMetadata geo) {
    this.geo = geo;
    this.names = new Columns(names);
    this.fields = fields;
  }

  static StructColumn of(GroupType group) {
    return new StructColumn(
        group.getFields().stream().map(Type::getName).toList(),
        group.getFields().stream().map(Column::of).toList());
  }

  static StructColumn ofFile(FileMetaData about) {
    StructColumn all = of(about.getSchema());
    return new StructColumn(all.names.names().names(), all.fields, GeoMetadata.of(about, all));
  }

  @Override
  public StructColumn copy() {
    return new StructColumn(names.names().names(), fields.stream().map(Column::copy).toList(), geo);
  }

  @Nullable GeoMetadata geo() {
    return geo;
  }

  List<String> binaryFields() {
    return names.names().names().stream()
        .filter(
            name -> field(name) instanceof ScalarColumn each && each.kind() == Scalar.Kind.BYTES)
        .toList();
  }

  Columns names() {
    return names;
  }

  @Nullable Column field(String name) {
    int index = names.names().indexOf(name);
    return index < 0 ? null : fields.get(index);
  }

  /** A new name may be that of a column which the row has lost. That column's type is dropped. */
  @Override
  public Keys.Schema renamed(Map<String, String> changes) {
    List<String> kept = new ArrayList<>();
    List<Column> types = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      String name = names.names().name(i);
      if (changes.containsKey(name) || !changes.containsValue(name)) {
        kept.add(changes.getOrDefault(name, name));
        types.add(fields.get(i));
      }
    }
    return new StructColumn(kept, types, geo);
  }

  @Override
  public GroupType type(String name, Repetition repetition) {
    List<Type> types = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      types.add(fields.get(i).type(names.names().name(i), Repetition.OPTIONAL));
    }
    return new GroupType(repetition, name, types);
  }

  @Override
  public @Nullable Misfit misfitIn(Value value) {
    if (!(value instanceof DataRecord record) || names.unknownKeyIn(record.keys()) != null) {
      String keys = Printer.cut(String.join(", ", names.names().names()));
      return new Misfit(value, "records with the keys " + keys);
    }
    int[] sources = names.sourcesIn(record.keys());
    for (int i = 0; i < sources.length; i++) {
      Value cell = sources[i] < 0 ? Empty.NULL : record.value(sources[i]);
      Misfit misfit = cell == Empty.NULL ? null : fields.get(i).misfitIn(cell);
      if (misfit != null) {
        return misfit.under(names.names().name(i));
      }
    }
    return null;
  }

  @Override
  public void write(Value value, RecordConsumer to) {
    to.startGroup();
    writeFields((DataRecord) value, to);
    to.endGroup();
  }

  void writeFields(DataRecord record, RecordConsumer to) {
    int[] sources = names.sourcesIn(record.keys());
    for (int i = 0; i < sources.length; i++) {
      if (sources[i] >= 0) {
        fields.get(i).writeField(names.names().name(i), i, record.value(sources[i]), to);
      }
    }
  }
}
