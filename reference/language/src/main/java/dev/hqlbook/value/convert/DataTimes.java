package dev.hqlbook.value.convert;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.value.Cells;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.TimeValue;
import dev.hqlbook.value.TimeValue.DateTimeValue;
import dev.hqlbook.value.TimeValue.DateValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.text.CellText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads Data as the time that it is or spells, since one file has a type for dates and another has
 * only text. See {@code book/language/short-functions.md}.
 */
public final class DataTimes {
  private DataTimes() {}

  /** Whether the value is a time of this kind, or text that spells one. */
  public static boolean holds(Value value, Scalar.Kind kind) {
    return read(value, kind) != null;
  }

  /**
   * The time that Data holds; null if it is absent, null or blank.
   *
   * @param user the operator or built-in that wants it, for the failure
   */
  public static @Nullable TimeValue time(Value value, Scalar.Kind kind, String user) {
    if (Some.isAbsent(value) || (value instanceof StringValue text && Cells.isBlank(text))) {
      return null;
    }
    TimeValue time = read(value, kind);
    if (time != null) {
      return time;
    }
    String help =
        kind != Scalar.Kind.INSTANT && holds(value, Scalar.Kind.INSTANT)
            ? "it is an Instant; `at(Zone(\"UTC\"))` gives its date and time in a zone"
            : ScalarReader.help(value, kind.type());
    Failure failure =
        new Failure(
            Kind.SHAPE_MISMATCH,
            "`" + user + "` needs a time, and " + ScalarReader.isNot(value, kind.type()));
    throw failure.with(
        Note.HELP,
        help != null ? help : "`parse_date` and `parse_datetime` read text by a pattern");
  }

  /**
   * An operand of a comparison as the kind of time that the other is. A word stays as it is, and so
   * is unequal.
   */
  public static Value beside(Value value, TimeValue time, String operator) {
    boolean converts =
        value instanceof StringValue text
            ? Cells.isBlank(text) || holds(text, time.scalarKind()) || startsWithDigit(text)
            : value instanceof TimeValue && !(time instanceof DateValue);
    if (!converts) {
      return value;
    }
    Scalar.Kind kind = time.scalarKind();
    if (time instanceof DateValue && !holds(value, kind) && holds(value, Scalar.Kind.DATE_TIME)) {
      kind = Scalar.Kind.DATE_TIME;
    }
    TimeValue read = time(value, kind, operator);
    return read == null ? Empty.NONE : read;
  }

  /** Fails if one value has a time where the other has text that spells one: they never match. */
  public static void requireAlike(Value first, Value second) {
    Value a = Some.unwrap(first);
    Value b = Some.unwrap(second);
    if (a instanceof ListValue left && b instanceof ListValue right) {
      List<Value> others = right.items();
      for (int i = 0; i < Math.min(left.items().size(), others.size()); i++) {
        requireAlike(left.items().get(i), others.get(i));
      }
    } else if (a instanceof StringValue && b instanceof TimeValue) {
      requireAlike(b, a);
    } else if (a instanceof TimeValue time
        && b instanceof StringValue
        && holds(b, time.scalarKind())) {
      throw new Failure(
              Kind.SHAPE_MISMATCH,
              "the time %s never equals text, such as %s"
                  .formatted(Printer.brief(a), Printer.brief(b)))
          .with(Note.HELP, "read the text with `to_" + Data.shape(a) + "()`");
    }
  }

  private static @Nullable TimeValue read(Value value, Scalar.Kind kind) {
    if (value instanceof StringValue text) {
      return Times.readField(text, kind);
    } else if (value instanceof DateValue date && kind == Scalar.Kind.DATE_TIME) {
      return new DateTimeValue(date.value().atStartOfDay());
    }
    return value instanceof TimeValue time && time.scalarKind() == kind ? time : null;
  }

  private static boolean startsWithDigit(StringValue text) {
    return Character.isDigit(CellText.trim(text.value()).charAt(0));
  }
}
