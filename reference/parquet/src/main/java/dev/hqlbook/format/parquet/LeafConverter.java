package dev.hqlbook.format.parquet;

import dev.hqlbook.format.data.DecodedNumbers;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.BytesValue;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.temporal.JulianFields;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntervalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Reads the values of one Parquet column by its logical type. See {@code
 * book/io/formats-parquet.md}.
 */
final class LeafConverter extends PrimitiveConverter {
  private final String name;
  private final PrimitiveTypeName stored;
  private final @Nullable LogicalTypeAnnotation meaning;
  private final ScalarColumn column;
  private final Consumer<Value> up;
  private Value[] dictionary = {};

  LeafConverter(PrimitiveType type, Consumer<Value> up) {
    this.name = type.getName();
    this.stored = type.getPrimitiveTypeName();
    this.meaning = type.getLogicalTypeAnnotation();
    this.column = ScalarColumn.of(type);
    this.up = up;
  }

  @Override
  public void addBoolean(boolean value) {
    up.accept(BoolValue.of(value));
  }

  @Override
  public void addInt(int value) {
    addLong(isUnsigned() ? Integer.toUnsignedLong(value) : value);
  }

  @Override
  public void addLong(long value) {
    Value read = integer(value);
    up.accept(read instanceof StringValue ? StandIn.marked(read, column, value) : read);
  }

  @Override
  public void addFloat(float value) {
    addDouble(ParquetScalars.widen(value));
  }

  @Override
  public void addDouble(double value) {
    up.accept(ParquetScalars.real(value, column));
  }

  @Override
  public void addBinary(Binary value) {
    up.accept(binary(value));
  }

  /** Decodes a dictionary of strings once, so that rows share them. */
  @Override
  public boolean hasDictionarySupport() {
    return stored == PrimitiveTypeName.BINARY;
  }

  @Override
  public void setDictionary(Dictionary entries) {
    dictionary = new Value[entries.getMaxId() + 1];
    for (int id = 0; id < dictionary.length; id++) {
      dictionary[id] = binary(entries.decodeToBinary(id));
    }
  }

  @Override
  public void addValueFromDictionary(int id) {
    up.accept(dictionary[id]);
  }

  private boolean isUnsigned() {
    return meaning instanceof IntLogicalTypeAnnotation integer && !integer.isSigned();
  }

  private Value integer(long value) {
    if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
      return new DecimalValue(value, decimal.getScale());
    } else if (meaning instanceof DateLogicalTypeAnnotation) {
      return ParquetScalars.date(value);
    } else if (meaning instanceof TimeLogicalTypeAnnotation time) {
      return ParquetScalars.time(
          value, ParquetScalars.perSecond(time.getUnit()), time.isAdjustedToUTC());
    } else if (meaning instanceof TimestampLogicalTypeAnnotation stamp) {
      return ParquetScalars.timestamp(
          value, ParquetScalars.perSecond(stamp.getUnit()), stamp.isAdjustedToUTC());
    }
    return value < 0 && isUnsigned()
        ? DecodedNumbers.integer(new BigInteger(Long.toUnsignedString(value)))
        : new IntValue(value);
  }

  private Value binary(Binary value) {
    if (meaning instanceof StringLogicalTypeAnnotation
        || meaning instanceof EnumLogicalTypeAnnotation
        || meaning instanceof JsonLogicalTypeAnnotation) {
      return new StringValue(text(value));
    } else if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
      return decimal(value.toByteBuffer(), decimal.getScale());
    }
    byte[] own = value.getBytes();
    return StandIn.marked(fromBytes(own), column, Binary.fromConstantByteArray(own));
  }

  /**
   * Big-endian two's complement. Sixteen bytes are usual, and the first eight mostly just a sign.
   */
  private static Value decimal(ByteBuffer bytes, int scale) {
    if (bytes.remaining() == 2 * Long.BYTES) {
      long low = bytes.getLong(bytes.position() + Long.BYTES);
      if (bytes.getLong(bytes.position()) == low >> (Long.SIZE - 1)) {
        return new DecimalValue(low, scale);
      }
    }
    byte[] digits = new byte[bytes.remaining()];
    bytes.get(digits);
    return new DecimalValue(new BigDecimal(new BigInteger(digits), scale));
  }

  private Value fromBytes(byte[] value) {
    ByteBuffer bytes = ByteBuffer.wrap(value);
    if (meaning instanceof UUIDLogicalTypeAnnotation) {
      return new StringValue(new UUID(bytes.getLong(), bytes.getLong()).toString());
    }
    bytes.order(ByteOrder.LITTLE_ENDIAN);
    if (meaning instanceof Float16LogicalTypeAnnotation) {
      return ParquetScalars.real(ParquetScalars.half(bytes.getShort()), column);
    } else if (meaning instanceof IntervalLogicalTypeAnnotation) {
      return ParquetScalars.interval(unsigned(bytes), unsigned(bytes), unsigned(bytes));
    } else if (stored == PrimitiveTypeName.INT96) {
      // The timestamp of Impala and Spark: nanoseconds within a day, and then the Julian day.
      long nanos = bytes.getLong();
      LocalDate day = LocalDate.EPOCH.with(JulianFields.JULIAN_DAY, bytes.getInt());
      return ParquetScalars.timestamp(day.atStartOfDay().plusNanos(nanos), false);
    }
    return new BytesValue(value);
  }

  private String text(Binary value) {
    String text = new String(value.getBytesUnsafe(), StandardCharsets.UTF_8);
    try {
      // The quick decoder puts this character for what is malformed.
      return text.indexOf('\uFFFD') < 0
          ? text
          : StandardCharsets.UTF_8.newDecoder().decode(value.toByteBuffer()).toString();
    } catch (CharacterCodingException e) {
      throw new UnsupportedParquetException("a string of the column `" + name + "` is not UTF-8");
    }
  }

  private static long unsigned(ByteBuffer bytes) {
    return Integer.toUnsignedLong(bytes.getInt());
  }
}
