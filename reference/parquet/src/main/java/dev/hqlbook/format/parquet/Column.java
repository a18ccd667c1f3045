package dev.hqlbook.format.parquet;

import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Value;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/**
 * The type of a Parquet column, or of a part of one, with the way to write values of it. Every
 * column takes null, so no method here is given one. See {@code book/io/formats-parquet.md}.
 */
sealed interface Column
    permits ScalarColumn, TextColumn, StructColumn, ListColumn, MapColumn, VariantColumn {
  /**
   * A value that a column cannot take.
   *
   * @param path the names of the fields that lead to it, joined by dots
   * @param holds what the column there takes
   */
  record Misfit(String path, Value value, String holds) {
    Misfit(Value value, String holds) {
      this("", value, holds);
    }

    Misfit under(String name) {
      return new Misfit(path.isEmpty() ? name : name + "." + path, value, holds);
    }
  }

  Type type(String name, Repetition repetition);

  /** The first part of the value that the column would change or cannot hold; null if it fits. */
  @Nullable Misfit misfitIn(Value value);

  /** Writes a value that fits. */
  void write(Value value, RecordConsumer to);

  /** This column for another thread to write with. */
  default Column copy() {
    return this;
  }

  /** Writes a field of a group, unless it is null. */
  default void writeField(String name, int index, Value value, RecordConsumer to) {
    if (value != Empty.NULL) {
      to.startField(name, index);
      write(value, to);
      to.endField(name, index);
    }
  }

  /** The column that writes a file's field back. A field that repeats becomes a list. */
  static Column of(Type field) {
    Column one = ofOne(field);
    return field.isRepetition(Repetition.REPEATED) ? new ListColumn(one) : one;
  }

  /** As {@link #of}, for one occurrence of the field. */
  static Column ofOne(Type field) {
    if (field.isPrimitive()) {
      return ScalarColumn.of(field.asPrimitiveType());
    }
    GroupType group = field.asGroupType();
    return switch (GroupKind.of(group)) {
      case LIST ->
          new ListColumn(
              GroupKind.wrapsElements(group)
                  ? of(group.getType(0).asGroupType().getType(0))
                  : ofOne(group.getType(0)));
      case MAP -> MapColumn.of(group);
      case VARIANT -> VariantColumn.ANY;
      case STRUCT -> StructColumn.of(group);
    };
  }
}
