package dev.hqlbook.format.parquet;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.TimeValue.DateTimeValue;
import dev.hqlbook.value.TimeValue.DateValue;
import dev.hqlbook.value.TimeValue.InstantValue;
import dev.hqlbook.value.Value;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;

/**
 * Converts Parquet's floats and times. One that HQL has no value for becomes a string, which the
 * caller marks as a {@link StandIn}. See {@code book/io/formats-parquet.md}.
 */
final class ParquetScalars {
  static final long MILLIS = 1_000;
  static final long MICROS = 1_000_000;
  static final long NANOS = 1_000_000_000;
  private static final long DAY_SECONDS = 86_400;

  private ParquetScalars() {}

  static long perSecond(TimeUnit unit) {
    return switch (unit) {
      case MILLIS -> MILLIS;
      case MICROS -> MICROS;
      case NANOS -> NANOS;
    };
  }

  static Value real(double number, ScalarColumn column) {
    return Double.isFinite(number)
        ? new FloatValue(number)
        : StandIn.marked(new StringValue(Double.toString(number)), column, number);
  }

  /** Widens a float by its shortest digits, so that 0.1 stays 0.1. */
  static double widen(float number) {
    return Double.parseDouble(NumberOutput.toString(number, true));
  }

  /** IEEE binary16: a sign, five bits of exponent and ten of fraction. */
  static double half(int bits) {
    int exponent = (bits >> 10) & 0x1F;
    int fraction = bits & 0x3FF;
    double size =
        switch (exponent) {
          case 0 -> Math.scalb((double) fraction, -24);
          case 0x1F -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
          default -> Math.scalb(1024.0 + fraction, exponent - 25);
        };
    return (bits & 0x8000) == 0 ? size : -size;
  }

  static Value date(long days) {
    if (Math.abs(days) == Integer.MAX_VALUE) {
      return endless(days);
    }
    LocalDate day = LocalDate.ofEpochDay(days);
    Value date = DateValue.inRange(day);
    return date != null ? date : new StringValue(day.toString());
  }

  static Value time(long ticks, long perSecond, boolean utc) {
    String time =
        ticks == DAY_SECONDS * perSecond
            ? "24:00:00"
            : DateTimeFormatter.ISO_LOCAL_TIME.format(
                LocalTime.ofNanoOfDay(ticks * (NANOS / perSecond)));
    return new StringValue(utc ? time + "Z" : time);
  }

  static Value timestamp(long ticks, long perSecond, boolean utc) {
    if (ticks == Long.MAX_VALUE || ticks == -Long.MAX_VALUE) {
      return endless(ticks);
    }
    long nanos = Math.floorMod(ticks, perSecond) * (NANOS / perSecond);
    return timestamp(
        LocalDateTime.ofEpochSecond(Math.floorDiv(ticks, perSecond), (int) nanos, ZoneOffset.UTC),
        utc);
  }

  static Value timestamp(LocalDateTime moment, boolean utc) {
    Value time =
        utc
            ? InstantValue.inRange(moment.toInstant(ZoneOffset.UTC))
            : DateTimeValue.inRange(moment);
    return time != null
        ? time
        : new StringValue(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment) + (utc ? "Z" : ""));
  }

  static Value interval(long months, long days, long millis) {
    String seconds = BigDecimal.valueOf(millis, 3).stripTrailingZeros().toPlainString();
    return new StringValue("P" + months + "M" + days + "DT" + seconds + "S");
  }

  /** DuckDB stores its infinite dates and timestamps as the largest numbers. */
  private static Value endless(long sign) {
    return new StringValue(sign > 0 ? "infinity" : "-infinity");
  }
}
