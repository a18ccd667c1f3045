package dev.hqlbook.format.parquet;

import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.text.Provenance;
import org.jspecify.annotations.Nullable;

/**
 * Marks a string that stands in for a Parquet value of a type that HQL lacks, such as a NaN or a
 * UUID, so that it can be written back as that value.
 *
 * @param stored the value as {@link ScalarColumn#encode} gives it
 */
record StandIn(ScalarColumn column, Object stored) implements Provenance {
  /** The mark of the value, if it has one. */
  static @Nullable StandIn of(Value value) {
    return value instanceof StringValue text && text.origin() instanceof StandIn mark ? mark : null;
  }

  /** A value that was read from this column, marked if it has become a string. */
  static Value marked(Value read, ScalarColumn column, Object stored) {
    return read instanceof StringValue text
        ? new StringValue(text.value(), new StandIn(column, stored))
        : read;
  }
}
