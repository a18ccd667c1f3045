package dev.hqlbook.format.parquet;

import static dev.hqlbook.format.parquet.ParquetScalars.MICROS;
import static dev.hqlbook.format.parquet.ParquetScalars.NANOS;

import dev.hqlbook.format.bytes.DataLimit;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.BytesValue;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.variant.ImmutableMetadata;
import org.apache.parquet.variant.Variant;
import org.apache.parquet.variant.VariantBuilder;
import org.apache.parquet.variant.VariantConverters;
import org.jspecify.annotations.Nullable;

/**
 * Reads a VARIANT column, shredded or not, as the Data that each value holds. See {@code
 * book/io/formats-parquet.md}.
 */
final class VariantConverter extends GroupConverter {
  private final GroupConverter parts;
  private final Consumer<Value> up;
  private @Nullable VariantBuilder builder;

  VariantConverter(GroupType type, Consumer<Value> up) {
    this.up = up;
    this.parts =
        VariantConverters.newVariantConverter(
            type,
            metadata -> builder = new VariantBuilder(new ImmutableMetadata(metadata)),
            step -> step.accept(Objects.requireNonNull(builder)));
  }

  @Override
  public Converter getConverter(int index) {
    return parts.getConverter(index);
  }

  @Override
  public void start() {
    parts.start();
  }

  @Override
  public void end() {
    parts.end();
    VariantBuilder built = Objects.requireNonNull(builder);
    built.appendNullIfEmpty();
    up.accept(data(built.build(), 1));
  }

  private static Value data(Variant variant, int depth) {
    DataLimit.NESTING.check(depth);
    return switch (variant.getType()) {
      case OBJECT -> record(variant, depth);
      case ARRAY -> list(variant, depth);
      case NULL -> Empty.NULL;
      case BOOLEAN -> BoolValue.of(variant.getBoolean());
      case BYTE, SHORT, INT, LONG -> new IntValue(variant.getLong());
      case STRING -> new StringValue(variant.getString());
      case FLOAT ->
          ParquetScalars.real(ParquetScalars.widen(variant.getFloat()), ScalarColumn.DOUBLE);
      case DOUBLE -> ParquetScalars.real(variant.getDouble(), ScalarColumn.DOUBLE);
      case DECIMAL4, DECIMAL8, DECIMAL16 -> new DecimalValue(variant.getDecimal());
      case DATE -> marked(ParquetScalars.date(variant.getLong()), ScalarColumn.DATE, variant);
      case TIME ->
          marked(ParquetScalars.time(variant.getLong(), MICROS, false), ScalarColumn.TIME, variant);
      case TIMESTAMP_TZ -> timestamp(variant, MICROS, ScalarColumn.UTC_MICROS);
      case TIMESTAMP_NTZ -> timestamp(variant, MICROS, ScalarColumn.LOCAL_MICROS);
      case TIMESTAMP_NANOS_TZ -> timestamp(variant, NANOS, ScalarColumn.UTC_NANOS);
      case TIMESTAMP_NANOS_NTZ -> timestamp(variant, NANOS, ScalarColumn.LOCAL_NANOS);
      case BINARY -> new BytesValue(Binary.fromConstantByteBuffer(variant.getBinary()).getBytes());
      case UUID -> uuid(new StringValue(variant.getUUID().toString()));
    };
  }

  private static Value timestamp(Variant variant, long perSecond, ScalarColumn column) {
    boolean utc = column.kind() == Scalar.Kind.INSTANT;
    return marked(ParquetScalars.timestamp(variant.getLong(), perSecond, utc), column, variant);
  }

  private static Value marked(Value read, ScalarColumn column, Variant variant) {
    return StandIn.marked(read, column, variant.getLong());
  }

  private static Value uuid(Value text) {
    Object stored = Objects.requireNonNull(ScalarColumn.UUID.encode(text));
    return StandIn.marked(text, ScalarColumn.UUID, stored);
  }

  private static Value record(Variant object, int depth) {
    Map<String, Value> entries = new LinkedHashMap<>();
    for (int i = 0; i < object.numObjectElements(); i++) {
      Variant.ObjectField field = object.getFieldAtIndex(i);
      entries.put(field.key, data(field.value, depth + 1));
    }
    return DataRecord.of(entries);
  }

  private static Value list(Variant array, int depth) {
    List<Value> items = new ArrayList<>();
    for (int i = 0; i < array.numArrayElements(); i++) {
      items.add(data(array.getElementAtIndex(i), depth + 1));
    }
    return new ListValue(items);
  }
}
