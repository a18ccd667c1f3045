package dev.hqlbook.format.parquet;

import static dev.hqlbook.format.parquet.ParquetScalars.MICROS;
import static dev.hqlbook.format.parquet.ParquetScalars.NANOS;

import dev.hqlbook.format.bytes.DataLimit;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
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
      case FLOAT -> ParquetScalars.real(variant.getFloat());
      case DOUBLE -> ParquetScalars.real(variant.getDouble());
      case DECIMAL4, DECIMAL8, DECIMAL16 -> new DecimalValue(variant.getDecimal());
      case DATE -> ParquetScalars.date(variant.getLong());
      case TIME -> ParquetScalars.time(variant.getLong(), MICROS, false);
      case TIMESTAMP_TZ -> ParquetScalars.timestamp(variant.getLong(), MICROS, true);
      case TIMESTAMP_NTZ -> ParquetScalars.timestamp(variant.getLong(), MICROS, false);
      case TIMESTAMP_NANOS_TZ -> ParquetScalars.timestamp(variant.getLong(), NANOS, true);
      case TIMESTAMP_NANOS_NTZ -> ParquetScalars.timestamp(variant.getLong(), NANOS, false);
      case BINARY -> ParquetScalars.bytes(variant.getBinary());
      case UUID -> new StringValue(variant.getUUID().toString());
    };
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
