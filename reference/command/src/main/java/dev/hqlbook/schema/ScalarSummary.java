package dev.hqlbook.schema;

import dev.hqlbook.value.Cells;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.Scalar.Kind;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.convert.Scalars;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The scalars seen at one place, and the type that reads them. See {@code book/cli/schema.md}. */
final class ScalarSummary {
  private static final int EXAMPLE_LENGTH = 32;
  private static final Set<Kind> NUMBERS = Set.of(Kind.INT, Kind.DECIMAL, Kind.FLOAT);
  private static final Pattern ISO_DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");

  /** A leading zero or plus, which a number would lose: a postcode or a telephone number. */
  private static final Pattern CODE = Pattern.compile("\\s*(0\\d|\\+\\d+\\s*$)");

  private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
  private boolean allText = true;
  private @Nullable String example;

  void add(Scalar value) {
    if (example == null || example.equals("\"\"")) {
      example = shortened(value);
    }
    if (!(value instanceof StringValue text)) {
      allText = false;
      kinds.add(value.scalarKind());
    } else if (!kinds.contains(Kind.STRING)) {
      kinds.add(spelledBy(text));
    }
  }

  void addAll(ScalarSummary other) {
    kinds.addAll(other.kinds);
    allText &= other.allText;
    example = example == null ? other.example : example;
  }

  boolean isEmpty() {
    return kinds.isEmpty();
  }

  @Nullable String example() {
    return example;
  }

  /** The narrowest kind that reads them all, or null if only Data does. */
  @Nullable Kind kind() {
    if (kinds.size() == 1) {
      return kinds.iterator().next();
    } else if (NUMBERS.containsAll(kinds)) {
      return kinds.contains(Kind.FLOAT) ? Kind.FLOAT : Kind.DECIMAL;
    }
    return allText ? Kind.STRING : null;
  }

  private static Kind spelledBy(StringValue text) {
    if (text.isCell() && text.number() instanceof Scalar number) {
      // More digits than a Decimal holds are an id, which a Float would round.
      boolean rounded = number.scalarKind() == Kind.FLOAT && !text.value().matches(".*[eE].*");
      return rounded || CODE.matcher(text.value()).lookingAt() ? Kind.STRING : number.scalarKind();
    } else if (text.isCell() && Cells.toBool(text) != null) {
      return Kind.BOOL;
    } else if (ISO_DATE.matcher(text.value()).lookingAt()) {
      boolean dateOnly = text.value().length() == "2000-01-01".length();
      for (Kind time : dateOnly ? List.of(Kind.DATE) : List.of(Kind.INSTANT, Kind.DATE_TIME)) {
        if (Scalars.read(text, time) != null) {
          return time;
        }
      }
    }
    return Kind.STRING;
  }

  private static String shortened(Scalar value) {
    String shown = Printer.brief(value).replaceAll("\\p{Cc}", "\uFFFD");
    return shown.codePointCount(0, shown.length()) <= EXAMPLE_LENGTH
        ? shown
        : shown.substring(0, shown.offsetByCodePoints(0, EXAMPLE_LENGTH)) + "…";
  }
}
