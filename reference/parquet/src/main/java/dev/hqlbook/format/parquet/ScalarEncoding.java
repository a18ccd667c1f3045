package dev.hqlbook.format.parquet;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.hqlbook.format.data.DecodedNumbers;
import dev.hqlbook.format.data.JsonString;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.BytesValue;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.Scalar.Kind;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.TimeValue;
import dev.hqlbook.value.TimeValue.DateTimeValue;
import dev.hqlbook.value.TimeValue.DateValue;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.temporal.JulianFields;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.parquet.io.api.Binary;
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
import org.apache.parquet.schema.LogicalTypeAnnotation.UnknownLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * How a primitive type stores a scalar: the inverse of {@link LeafConverter}.
 *
 * @param kind the kind of value that the type reads as
 * @param holds what it takes, as a message says it
 * @param encode gives a Boolean, Long, Double or Binary, or null if the type would change the value
 */
record ScalarEncoding(Kind kind, String holds, Function<Scalar, @Nullable Object> encode) {
  private static final Pattern UUID = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
  private static final JsonFactory JSON = new JsonFactory();

  static ScalarEncoding of(
      PrimitiveTypeName stored, int length, @Nullable LogicalTypeAnnotation meaning) {
    if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
      return decimals(stored, length, decimal.getPrecision(), decimal.getScale());
    } else if (meaning instanceof IntLogicalTypeAnnotation integer) {
      return integers(integer.getBitWidth(), integer.isSigned());
    } else if (meaning instanceof DateLogicalTypeAnnotation) {
      return new ScalarEncoding(
          Kind.DATE, "Dates", v -> v instanceof DateValue day ? day.value().toEpochDay() : null);
    } else if (meaning instanceof TimestampLogicalTypeAnnotation stamp) {
      return timestamps(stamp);
    } else if (meaning instanceof StringLogicalTypeAnnotation
        || meaning instanceof EnumLogicalTypeAnnotation) {
      return new ScalarEncoding(
          Kind.STRING, "text", v -> v instanceof StringValue text ? utf8(text) : null);
    } else if (meaning instanceof JsonLogicalTypeAnnotation) {
      return strings("JSON text", text -> isJson(text) ? utf8(text) : null);
    } else if (meaning instanceof UUIDLogicalTypeAnnotation) {
      return strings("UUIDs", ScalarEncoding::uuid);
    } else if (meaning instanceof TimeLogicalTypeAnnotation) {
      return strings("times of day", text -> null);
    } else if (meaning instanceof IntervalLogicalTypeAnnotation) {
      return strings("intervals", text -> null);
    } else if (meaning instanceof UnknownLogicalTypeAnnotation) {
      return strings("only nulls", text -> null);
    } else if (meaning instanceof Float16LogicalTypeAnnotation) {
      return reals("Floats of 16 bits", ScalarEncoding::half);
    }
    return switch (stored) {
      case BOOLEAN ->
          new ScalarEncoding(Kind.BOOL, "Bools", v -> v instanceof BoolValue b ? b.value() : null);
      case INT32 -> integers(Integer.SIZE, true);
      case INT64 -> integers(Long.SIZE, true);
      case FLOAT -> reals("Floats of 32 bits", ScalarEncoding::single);
      case DOUBLE -> reals("Floats", number -> number);
      case INT96 -> new ScalarEncoding(Kind.DATE_TIME, "DateTimes", ScalarEncoding::int96);
      case BINARY, FIXED_LEN_BYTE_ARRAY -> bytes(length);
    };
  }

  private static ScalarEncoding integers(int bits, boolean signed) {
    long most = bits == Long.SIZE ? Long.MAX_VALUE : (1L << (signed ? bits - 1 : bits)) - 1;
    long least = signed ? -most - 1 : 0;
    boolean pastInt = bits == Long.SIZE && !signed;
    String holds = "Ints from " + least + " to " + Long.toUnsignedString(pastInt ? -1 : most);
    return new ScalarEncoding(
        Kind.INT,
        least == Long.MIN_VALUE ? "Ints" : holds,
        value -> {
          if (value instanceof IntValue whole) {
            return whole.value() >= least && whole.value() <= most ? whole.value() : null;
          }
          return pastInt && value instanceof DecimalValue wide ? pastLargestInt(wide) : null;
        });
  }

  /** The upper half of the unsigned 64-bit integers reads as Decimals. */
  private static @Nullable Long pastLargestInt(DecimalValue number) {
    BigInteger digits = number.value().unscaledValue();
    return number.value().scale() == 0 && digits.signum() > 0 && digits.bitLength() == Long.SIZE
        ? digits.longValue()
        : null;
  }

  private static ScalarEncoding decimals(
      PrimitiveTypeName stored, int length, int precision, int scale) {
    boolean asNumber = stored == PrimitiveTypeName.INT32 || stored == PrimitiveTypeName.INT64;
    return new ScalarEncoding(
        Kind.DECIMAL,
        "Decimals of " + precision + " digits, " + scale + " after the point",
        value -> {
          if (!(value instanceof DecimalValue || value instanceof IntValue)) {
            return null;
          }
          BigDecimal given = Order.exact(value);
          if (given.scale() > scale && given.stripTrailingZeros().scale() > scale) {
            return null;
          }
          BigDecimal scaled = given.setScale(scale);
          if (scaled.precision() > precision) {
            return null;
          }
          BigInteger digits = scaled.unscaledValue();
          return asNumber ? (Object) digits.longValue() : twosComplement(digits, length);
        });
  }

  private static Binary twosComplement(BigInteger digits, int length) {
    byte[] shortest = digits.toByteArray();
    byte[] padded = new byte[Math.max(length, shortest.length)];
    int start = padded.length - shortest.length;
    Arrays.fill(padded, 0, start, (byte) (digits.signum() < 0 ? -1 : 0));
    System.arraycopy(shortest, 0, padded, start, shortest.length);
    return Binary.fromConstantByteArray(padded);
  }

  private static ScalarEncoding reals(String holds, DoubleFunction<@Nullable Object> narrow) {
    return new ScalarEncoding(
        Kind.FLOAT,
        holds,
        value -> {
          StandIn mark = StandIn.of(value);
          if (mark != null && mark.column().kind() == Kind.FLOAT) {
            return narrow.apply(Double.parseDouble(value.text()));
          }
          boolean exact =
              value instanceof FloatValue
                  || (Order.isNumber(value) && DecodedNumbers.fitsDouble(Order.exact(value)));
          return exact ? narrow.apply(Order.nearest(value)) : null;
        });
  }

  /** The float that reads as this number. Rounding twice may miss it by one step. */
  private static @Nullable Double single(double number) {
    float near = (float) number;
    if (near == number || Double.isNaN(number)) {
      return number;
    }
    for (float each : new float[] {near, Math.nextUp(near), Math.nextDown(near)}) {
      if (ParquetScalars.widen(each) == number) {
        return (double) each;
      }
    }
    return null;
  }

  /** Searches the bits of the positive halves, which rise with their values up to infinity. */
  private static @Nullable Binary half(double number) {
    int infinity = 0x7C00;
    int bits = 0;
    for (int step = 1 << 14; step > 0; step >>= 1) {
      if (bits + step <= infinity && ParquetScalars.half(bits + step) <= Math.abs(number)) {
        bits += step;
      }
    }
    if (Double.isNaN(number)) {
      bits = 0x7E00;
    } else if (ParquetScalars.half(bits) != Math.abs(number)) {
      return null;
    }
    bits |= Math.copySign(1, number) < 0 ? 0x8000 : 0;
    return Binary.fromConstantByteArray(new byte[] {(byte) bits, (byte) (bits >> 8)});
  }

  private static ScalarEncoding timestamps(TimestampLogicalTypeAnnotation stamp) {
    Kind kind = stamp.isAdjustedToUTC() ? Kind.INSTANT : Kind.DATE_TIME;
    long perSecond = ParquetScalars.perSecond(stamp.getUnit());
    String unit = stamp.getUnit().name().toLowerCase(Locale.ROOT).replaceFirst("s$", "seconds");
    return new ScalarEncoding(
        kind,
        (stamp.isAdjustedToUTC() ? "Instants" : "DateTimes") + " in whole " + unit,
        value -> value.scalarKind() == kind ? ticks((TimeValue) value, perSecond) : null);
  }

  private static @Nullable Long ticks(TimeValue time, long perSecond) {
    long nanosEach = ParquetScalars.NANOS / perSecond;
    if (time.nanos() % nanosEach != 0) {
      return null;
    }
    // Counting back from the next second keeps the earliest timestamps from overflowing.
    long borrowed = time.seconds() < 0 ? 1 : 0;
    try {
      return Math.addExact(
          Math.multiplyExact(time.seconds() + borrowed, perSecond),
          time.nanos() / nanosEach - borrowed * perSecond);
    } catch (ArithmeticException outOfRange) {
      return null;
    }
  }

  private static @Nullable Binary int96(Scalar value) {
    if (!(value instanceof DateTimeValue moment)) {
      return null;
    }
    ByteBuffer bytes = ByteBuffer.allocate(12).order(ByteOrder.LITTLE_ENDIAN);
    bytes.putLong(moment.value().toLocalTime().toNanoOfDay());
    bytes.putInt((int) moment.value().getLong(JulianFields.JULIAN_DAY));
    return Binary.fromConstantByteArray(bytes.array());
  }

  /** A length of 0 stands for any. */
  private static ScalarEncoding bytes(int length) {
    return new ScalarEncoding(
        Kind.BYTES,
        length == 0 ? "Bytes" : "Bytes of size " + length,
        value ->
            value instanceof BytesValue octets && (length == 0 || octets.value().length == length)
                ? Binary.fromConstantByteArray(octets.value())
                : null);
  }

  private static ScalarEncoding strings(String holds, Function<String, @Nullable Object> encode) {
    return new ScalarEncoding(
        Kind.STRING, holds, v -> v instanceof StringValue text ? encode.apply(text.value()) : null);
  }

  private static Binary utf8(StringValue text) {
    byte[] read = JsonString.bytesOf(text);
    return read == null ? utf8(text.value()) : Binary.fromConstantByteArray(read);
  }

  private static Binary utf8(String text) {
    return Binary.fromConstantByteArray(text.getBytes(StandardCharsets.UTF_8));
  }

  private static @Nullable Binary uuid(String text) {
    return UUID.matcher(text).matches()
        ? Binary.fromConstantByteArray(HexFormat.of().parseHex(text.replace("-", "")))
        : null;
  }

  private static boolean isJson(String text) {
    try (JsonParser parser = JSON.createParser(text)) {
      return parser.nextToken() != null && parser.skipChildren().nextToken() == null;
    } catch (IOException malformed) {
      return false;
    }
  }
}
