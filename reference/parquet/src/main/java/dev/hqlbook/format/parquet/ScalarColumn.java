package dev.hqlbook.format.parquet;

import static org.apache.parquet.schema.LogicalTypeAnnotation.timestampType;

import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.Value;
import java.util.Objects;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** A column of one of Parquet's primitive types. It takes only values that it stores exactly. */
final class ScalarColumn implements Column {
  /** The most digits of a DECIMAL that DuckDB, Spark and Arrow all read. */
  static final int MOST_DIGITS = 38;

  static final ScalarColumn BOOLEAN = of(PrimitiveTypeName.BOOLEAN, null);
  static final ScalarColumn INT64 = of(PrimitiveTypeName.INT64, null);
  static final ScalarColumn DOUBLE = of(PrimitiveTypeName.DOUBLE, null);
  static final ScalarColumn BYTES = of(PrimitiveTypeName.BINARY, null);
  static final ScalarColumn STRING =
      of(PrimitiveTypeName.BINARY, LogicalTypeAnnotation.stringType());
  static final ScalarColumn DATE = of(PrimitiveTypeName.INT32, LogicalTypeAnnotation.dateType());
  static final ScalarColumn LOCAL_MICROS = timestamp(false, TimeUnit.MICROS);
  static final ScalarColumn UTC_MICROS = timestamp(true, TimeUnit.MICROS);
  static final ScalarColumn LOCAL_NANOS = timestamp(false, TimeUnit.NANOS);
  static final ScalarColumn UTC_NANOS = timestamp(true, TimeUnit.NANOS);
  static final ScalarColumn TIME =
      of(PrimitiveTypeName.INT64, LogicalTypeAnnotation.timeType(false, TimeUnit.MICROS));
  static final ScalarColumn UUID = ofSixteenBytes(LogicalTypeAnnotation.uuidType());

  private final PrimitiveTypeName stored;
  private final int length;
  private final @Nullable LogicalTypeAnnotation meaning;
  private final ScalarEncoding encoding;

  /** Whether every value of its kind fits, so that checking one need not encode it. */
  private final boolean takesWholeKind;

  private ScalarColumn(
      PrimitiveTypeName stored, int length, @Nullable LogicalTypeAnnotation meaning) {
    this.stored = stored;
    this.length = length;
    this.meaning = meaning;
    this.encoding = ScalarEncoding.of(stored, length, meaning);
    this.takesWholeKind =
        switch (stored) {
          case BOOLEAN, DOUBLE -> true;
          case INT64 -> meaning == null || meaning.equals(LogicalTypeAnnotation.intType(64, true));
          case BINARY -> meaning == null || meaning.equals(LogicalTypeAnnotation.stringType());
          case INT32, FLOAT, FIXED_LEN_BYTE_ARRAY, INT96 -> false;
        };
  }

  static ScalarColumn of(PrimitiveType type) {
    PrimitiveTypeName stored = type.getPrimitiveTypeName();
    int length = stored == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY ? type.getTypeLength() : 0;
    return new ScalarColumn(stored, length, type.getLogicalTypeAnnotation());
  }

  private static ScalarColumn of(
      PrimitiveTypeName stored, @Nullable LogicalTypeAnnotation meaning) {
    return new ScalarColumn(stored, 0, meaning);
  }

  /** The widest DECIMAL with so many digits after the point. */
  static ScalarColumn decimal(int scale) {
    return ofSixteenBytes(LogicalTypeAnnotation.decimalType(scale, MOST_DIGITS));
  }

  private static ScalarColumn timestamp(boolean utc, TimeUnit unit) {
    return of(PrimitiveTypeName.INT64, timestampType(utc, unit));
  }

  private static ScalarColumn ofSixteenBytes(LogicalTypeAnnotation meaning) {
    return new ScalarColumn(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY, 16, meaning);
  }

  /** The kind of value that it reads as. */
  Scalar.Kind kind() {
    return encoding.kind();
  }

  /** Whether a value that fits is of the column's own kind, as an Int among doubles is not. */
  boolean isOwn(Value value) {
    return StandIn.of(value) != null
        || (value instanceof Scalar scalar
            && (scalar.scalarKind() == kind() || kind() == Scalar.Kind.INT));
  }

  /** The value as a Boolean, Long, Double or Binary; null if the column cannot hold it exactly. */
  @Nullable Object encode(Value value) {
    StandIn mark = StandIn.of(value);
    if (mark != null && kind() != Scalar.Kind.FLOAT && equals(mark.column())) {
      return mark.stored();
    }
    return value instanceof Scalar scalar ? encoding.encode().apply(scalar) : null;
  }

  @Override
  public Type type(String name, Repetition repetition) {
    return Types.primitive(stored, repetition).length(length).as(meaning).named(name);
  }

  @Override
  public @Nullable Misfit misfitIn(Value value) {
    boolean fits =
        (takesWholeKind && value instanceof Scalar scalar && scalar.scalarKind() == kind())
            || encode(value) != null;
    return fits ? null : new Misfit(value, encoding.holds());
  }

  @Override
  public void write(Value value, RecordConsumer to) {
    Object encoded = Objects.requireNonNull(encode(value));
    switch (stored) {
      case BOOLEAN -> to.addBoolean((Boolean) encoded);
      case INT32 -> to.addInteger(((Long) encoded).intValue());
      case INT64 -> to.addLong((Long) encoded);
      case FLOAT -> to.addFloat(((Double) encoded).floatValue());
      case DOUBLE -> to.addDouble((Double) encoded);
      case BINARY, FIXED_LEN_BYTE_ARRAY, INT96 -> to.addBinary((Binary) encoded);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ScalarColumn that
        && stored == that.stored
        && length == that.length
        && Objects.equals(meaning, that.meaning);
  }

  @Override
  public int hashCode() {
    return Objects.hash(stored, length, meaning);
  }
}
