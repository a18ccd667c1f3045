package dev.hqlbook.format.parquet;

import dev.hqlbook.format.Bound;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Tells from a row group's statistics that none of its rows passes a filter. */
final class ColumnRanges {
  private ColumnRanges() {}

  /** Whether every row is dropped by one of the bounds, and fails in none before that. */
  static boolean rulesOut(BlockMetaData group, List<Bound> bounds) {
    for (Bound bound : bounds) {
      ColumnChunkMetaData chunk = chunkOf(group, bound.key());
      Statistics<?> range = chunk == null ? null : chunk.getStatistics();
      if (chunk == null || range == null) {
        return false;
      } else if (range.isNumNullsSet() && range.getNumNulls() == group.getRowCount()) {
        return true;
      }
      PrimitiveType type = chunk.getPrimitiveType();
      Value least = range.hasNonNullValue() ? read(type, range.genericGetMin()) : null;
      Value greatest = range.hasNonNullValue() ? read(type, range.genericGetMax()) : null;
      if (least == null
          || greatest == null
          || !bound.isComparableWith(least)
          || !bound.isComparableWith(greatest)
          // Statistics leave out NaN, which is read as text and so fails an ordering.
          || (least instanceof FloatValue && !bound.isEquality())) {
        return false;
      } else if (!bound.admitsAny(least, greatest)) {
        return true;
      }
    }
    return false;
  }

  /** The chunk of a top-level column that holds one scalar in each row. */
  private static @Nullable ColumnChunkMetaData chunkOf(BlockMetaData group, String name) {
    for (ColumnChunkMetaData chunk : group.getColumns()) {
      if (chunk.getPath().toList().equals(List.of(name))
          && !chunk.getPrimitiveType().isRepetition(Type.Repetition.REPEATED)) {
        return chunk;
      }
    }
    return null;
  }

  /** One end of a range as a row would hold it, or null if such values are in another order. */
  private static @Nullable Value read(PrimitiveType type, Object stored) {
    List<Value> read = new ArrayList<>(1);
    LeafConverter converter = new LeafConverter(type, read::add);
    LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
    try {
      if (stored instanceof Integer number) {
        converter.addInt(number);
      } else if (stored instanceof Long number) {
        converter.addLong(number);
      } else if (stored instanceof Double number) {
        converter.addDouble(number);
      } else if (stored instanceof Boolean truth) {
        converter.addBoolean(truth);
      } else if (stored instanceof Binary bytes
          && (LogicalTypeAnnotation.stringType().equals(meaning)
              || meaning instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation)) {
        converter.addBinary(bytes);
      }
    } catch (RuntimeException cutShortOrOutOfRange) {
      return null;
    }
    return read.isEmpty() || StandIn.of(read.get(0)) != null ? null : read.get(0);
  }
}
