package dev.hqlbook.value;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.value.text.CodePoints;
import dev.hqlbook.value.text.NumberText;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Orders values: numbers by value, strings by code point, times of one kind by time, and absent
 * first. A cell compares as a number with a number, as text with a String, and by {@link
 * Cells#compare} with a cell. See {@code book/language/ordering.md}.
 */
public final class Order {
  /** What a program's {@code compare} gives: {@code Less}, {@code Equal} or {@code Greater}. */
  public interface Outcome {
    /** As the result of a Java comparison. */
    int sign();
  }

  private Order() {}

  /** Sorts in place, by an order that may come from a program's {@code impl Ord}. */
  public static <T> void sort(List<T> all, Comparator<? super T> order) {
    try {
      all.sort(order);
    } catch (IllegalArgumentException contradiction) {
      throw new Failure(
          Kind.INVALID_ARGUMENT,
          "the `compare` of these values contradicts itself, so it gives no order");
    }
  }

  /** Compares through Option and Data, and fails on values that have no order between them. */
  public static int compare(Value first, Value second) {
    Value a = Some.unwrap(first);
    Value b = Some.unwrap(second);
    if (isNumber(a) && isNumber(b)) {
      return compareNumbers(a, b);
    }
    if (a instanceof StringValue left && b instanceof StringValue right) {
      return compareStrings(left, right);
    }
    if (isNumber(a) || isNumber(b)) {
      a = Cells.besideNumber(a);
      b = Cells.besideNumber(b);
    }
    if (Some.isAbsent(a) || Some.isAbsent(b)) {
      return Boolean.compare(Some.isAbsent(b), Some.isAbsent(a));
    }
    Integer order =
        switch (a.kind()) {
          case SCALAR -> compareScalar((Scalar) a, b);
          case OPAQUE -> compareOpaque(a, b);
          case RECORD -> compareRecord((RecordValue) a, b);
          case ABSENT, UNIT, SOME, RESULT, LIST, SET, STREAM, MAPPING, FUNCTION -> null;
        };
    if (order == null) {
      throw unordered(a, b);
    }
    return order;
  }

  /** Compares a scalar with a value, or returns null if they have no order. */
  private static @Nullable Integer compareScalar(Scalar a, Value b) {
    return switch (a.scalarKind()) {
      case STRING -> b instanceof StringValue right ? compareStrings((StringValue) a, right) : null;
      case INT, DECIMAL, FLOAT -> isNumber(b) ? compareNumbers(a, b) : null;
      case DATE, DATE_TIME, INSTANT, DURATION ->
          a.getClass().isInstance(b) ? ((TimeValue) a).compareWith((TimeValue) b) : null;
      case BYTES -> b instanceof BytesValue right ? ((BytesValue) a).compareTo(right) : null;
      case BOOL -> null;
    };
  }

  /** Compares by an {@code impl Ord}, or returns null if none serves both. */
  private static @Nullable Integer compareRecord(RecordValue a, Value b) {
    FunctionValue own = b instanceof RecordValue other ? a.ownOrder(other) : null;
    return own == null ? null : ((Outcome) own.call(a, b)).sign();
  }

  private static int compareStrings(StringValue a, StringValue b) {
    return a.isCell() && b.isCell() ? Cells.compare(a, b) : compareText(a.value(), b.value());
  }

  @SuppressWarnings("unchecked") // An opaque value that sorts is Comparable with its own class.
  private static @Nullable Integer compareOpaque(Value a, Value b) {
    return a instanceof Comparable<?> own && a.getClass().isInstance(b)
        ? ((Comparable<Value>) own).compareTo(b)
        : null;
  }

  /** Compares two strings by code point. */
  public static int compareText(String a, String b) {
    return CodePoints.compare(a, b);
  }

  public static boolean isNumber(Value value) {
    return value instanceof IntValue
        || value instanceof DecimalValue
        || value instanceof FloatValue;
  }

  /** Any number as a decimal; a Float by its shortest digits, so that 0.1f is 0.1. */
  public static BigDecimal exact(Value number) {
    return switch (((Scalar) number).scalarKind()) {
      case INT -> BigDecimal.valueOf(((IntValue) number).value());
      case DECIMAL -> ((DecimalValue) number).value();
      case FLOAT -> NumberText.shortest(((FloatValue) number).value());
      case STRING, BOOL, BYTES, DATE, DATE_TIME, INSTANT, DURATION ->
          throw new IllegalArgumentException("not a number: " + number);
    };
  }

  /** The double nearest to a number. It is infinite if the number is too large. */
  public static double nearest(Value number) {
    return switch (((Scalar) number).scalarKind()) {
      case INT -> (double) ((IntValue) number).value();
      case DECIMAL -> ((DecimalValue) number).value().doubleValue();
      case FLOAT -> ((FloatValue) number).value();
      case STRING, BOOL, BYTES, DATE, DATE_TIME, INSTANT, DURATION ->
          throw new IllegalArgumentException("not a number: " + number);
    };
  }

  static int compareNumbers(Value a, Value b) {
    if (a instanceof IntValue left && b instanceof IntValue right) {
      return Long.compare(left.value(), right.value());
    }
    if (a instanceof FloatValue left && b instanceof FloatValue right) {
      // Adding zero turns -0.0 into 0.0, which Double.compare would set apart.
      return Double.compare(left.value() + 0.0, right.value() + 0.0);
    }
    return exact(a).compareTo(exact(b));
  }

  private static Failure unordered(Value a, Value b) {
    Failure failure =
        new Failure(Kind.SHAPE_MISMATCH, describe(a) + " and " + describe(b) + " have no order");
    if ((a instanceof StringValue && isNumber(b)) || (isNumber(a) && b instanceof StringValue)) {
      failure.with(Note.HELP, "read the string as a number with `to_decimal()`");
    } else if (a instanceof StringValue
        ? b instanceof TimeValue
        : a instanceof TimeValue && b instanceof StringValue) {
      String kind = Data.shape(a instanceof TimeValue ? a : b);
      failure.with(Note.HELP, "after `import time`, read the string with `to_" + kind + "()`");
    }
    return failure;
  }

  private static String describe(Value value) {
    return "the " + Data.shape(value) + " " + Printer.brief(value);
  }
}
