package dev.hqlbook.format.parquet;

import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.Value;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.apache.parquet.variant.Variant;
import org.apache.parquet.variant.VariantBuilder;
import org.apache.parquet.variant.VariantObjectBuilder;
import org.jspecify.annotations.Nullable;

/** A VARIANT, unshredded. It takes any Data, and holds as text a scalar that it has no type for. */
enum VariantColumn implements Column {
  ANY;

  /** A type of a variant's that is stored as a column's is. */
  private record Form(ScalarColumn column, BiConsumer<VariantBuilder, Object> append) {}

  private static final List<Form> FORMS =
      List.of(
          new Form(ScalarColumn.DATE, (to, days) -> to.appendDate(((Long) days).intValue())),
          new Form(ScalarColumn.LOCAL_MICROS, (to, n) -> to.appendTimestampNtz((Long) n)),
          new Form(ScalarColumn.UTC_MICROS, (to, n) -> to.appendTimestampTz((Long) n)),
          new Form(ScalarColumn.LOCAL_NANOS, (to, n) -> to.appendTimestampNanosNtz((Long) n)),
          new Form(ScalarColumn.UTC_NANOS, (to, n) -> to.appendTimestampNanosTz((Long) n)),
          new Form(ScalarColumn.TIME, (to, n) -> to.appendTime((Long) n)),
          new Form(ScalarColumn.DOUBLE, (to, n) -> to.appendDouble((Double) n)),
          new Form(ScalarColumn.BYTES, (to, b) -> to.appendBinary(((Binary) b).toByteBuffer())),
          new Form(ScalarColumn.UUID, (to, b) -> to.appendUUID(uuid(((Binary) b).toByteBuffer()))));

  @Override
  public Type type(String name, Repetition repetition) {
    return Types.buildGroup(repetition)
        .as(LogicalTypeAnnotation.variantType((byte) 1))
        .addField(Types.required(PrimitiveTypeName.BINARY).named("metadata"))
        .addField(Types.required(PrimitiveTypeName.BINARY).named("value"))
        .named(name);
  }

  @Override
  public @Nullable Misfit misfitIn(Value value) {
    return null;
  }

  @Override
  public void write(Value value, RecordConsumer to) {
    VariantBuilder builder = new VariantBuilder();
    append(value, builder);
    Variant variant = builder.build();
    to.startGroup();
    writePart("metadata", 0, variant.getMetadataBuffer(), to);
    writePart("value", 1, variant.getValueBuffer(), to);
    to.endGroup();
  }

  private static void writePart(String name, int index, ByteBuffer bytes, RecordConsumer to) {
    to.startField(name, index);
    to.addBinary(Binary.fromConstantByteBuffer(bytes));
    to.endField(name, index);
  }

  private static void append(Value value, VariantBuilder to) {
    if (value instanceof DataRecord record) {
      VariantObjectBuilder fields = to.startObject();
      record
          .toMap()
          .forEach(
              (name, item) -> {
                fields.appendKey(name);
                append(item, fields);
              });
      to.endObject();
    } else if (value instanceof ListValue list) {
      VariantBuilder items = to.startArray();
      list.items().forEach(item -> append(item, items));
      to.endArray();
    } else {
      Scalar scalar = Data.leaf(value);
      if (scalar == null) {
        to.appendNull();
      } else {
        appendScalar(scalar, to);
      }
    }
  }

  private static void appendScalar(Scalar scalar, VariantBuilder to) {
    Runnable append =
        switch (scalar.scalarKind()) {
          case BOOL -> () -> to.appendBoolean(((BoolValue) scalar).value());
          case INT -> () -> to.appendLong(((IntValue) scalar).value());
          case FLOAT -> () -> to.appendDouble(((FloatValue) scalar).value());
          case DECIMAL -> () -> appendDecimal(((DecimalValue) scalar).value(), to);
          case STRING ->
              StandIn.of(scalar) == null
                  ? () -> to.appendString(scalar.text())
                  : () -> appendStored(scalar, to);
          case DATE, DATE_TIME, INSTANT, DURATION, BYTES -> () -> appendStored(scalar, to);
        };
    append.run();
  }

  private static void appendDecimal(BigDecimal number, VariantBuilder to) {
    if (Math.max(number.precision(), number.scale()) <= ScalarColumn.MOST_DIGITS) {
      to.appendDecimal(number);
    } else {
      to.appendString(number.toPlainString());
    }
  }

  private static void appendStored(Scalar scalar, VariantBuilder to) {
    for (Form form : FORMS) {
      Object stored = form.column.encode(scalar);
      if (stored != null) {
        form.append.accept(to, stored);
        return;
      }
    }
    to.appendString(scalar.text());
  }

  private static UUID uuid(ByteBuffer bytes) {
    return new UUID(bytes.getLong(), bytes.getLong());
  }
}
