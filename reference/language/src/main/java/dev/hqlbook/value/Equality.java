package dev.hqlbook.value;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.runtime.Guard;
import java.util.List;

/**
 * Implements {@code ==}, and the stricter equality of keys. Both unwrap Options. See {@code
 * book/language/ordering.md} and {@code book/io/cells.md}.
 */
public final class Equality {
  /** The limit on nesting. Far beyond it, each garbage collection would mostly scan the stack. */
  private static final int MAX_DEPTH = 250_000;

  private static final Equality OPERATOR = new Equality(true);
  private static final Equality KEYS = new Equality(false);

  private final boolean readsCells;

  private Equality(boolean readsCells) {
    this.readsCells = readsCells;
  }

  /** {@code ==}, under which a cell also equals the number or Bool that it spells. */
  public static boolean equal(Value first, Value second) {
    return OPERATOR.equal(first, second, 0);
  }

  /** The equality of set members and map keys. It is transitive, as a cell is only its text. */
  public static boolean same(Value first, Value second) {
    return KEYS.equal(first, second, 0);
  }

  private boolean equal(Value first, Value second, int depth) {
    Value a = Some.unwrap(first);
    Value b = Some.unwrap(second);
    if (a instanceof StringValue left && b instanceof StringValue right) {
      return left.value().equals(right.value());
    }
    return switch (a.kind()) {
      case SCALAR -> b instanceof Scalar right && equalScalars((Scalar) a, right);
      case ABSENT -> Some.isAbsent(b);
      case SOME -> throw new AssertionError("unwrapped above");
      case RESULT -> b instanceof ResultValue right && equalResults((ResultValue) a, right, depth);
      case LIST ->
          Data.isList(b) && equalLists(((Elements) a).toList(), ((Elements) b).toList(), depth);
      case SET -> b instanceof SetValue right && ((SetValue) a).members().equals(right.members());
      case MAPPING, RECORD -> equalKeyed(a, b, depth);
      case UNIT, STREAM, FUNCTION, OPAQUE -> a.equals(b);
    };
  }

  /** Whether two scalars, of which at most one is a string, are equal. */
  private boolean equalScalars(Scalar a, Scalar b) {
    if (b instanceof StringValue text) {
      return readsCells && Cells.equal(text, a);
    }
    return switch (a.scalarKind()) {
      case STRING -> readsCells && Cells.equal((StringValue) a, b);
      case INT, DECIMAL, FLOAT -> Order.isNumber(b) && Order.compareNumbers(a, b) == 0;
      case BOOL, BYTES, DATE, DATE_TIME, INSTANT, DURATION -> a.equals(b);
    };
  }

  private boolean equalResults(ResultValue a, ResultValue b, int depth) {
    return a.ok() == b.ok() && equal(a.content(), b.content(), deeper(depth));
  }

  /** Two declared records must have one type. Beside a mapping, a declared record is its Data. */
  private boolean equalKeyed(Value a, Value b, int depth) {
    if (a instanceof RecordValue left && b instanceof RecordValue right) {
      return equalRecords(left, right, depth);
    }
    return isKeyed(b) && equalMappings(Data.mapping(a), Data.mapping(b), depth);
  }

  static int deeper(int depth) {
    // Poll for cancellation: a value with shared parts can take very long to traverse.
    Guard.poll();
    if (depth == MAX_DEPTH) {
      String message = "values that are compared nest at most " + MAX_DEPTH + " deep";
      throw new Failure(Kind.LIMIT_EXCEEDED, message);
    }
    return depth + 1;
  }

  private static boolean isKeyed(Value value) {
    return value instanceof Mapping || value instanceof RecordValue;
  }

  private boolean equalLists(List<Value> a, List<Value> b, int depth) {
    boolean same = a.size() == b.size();
    for (int i = 0; same && i < a.size(); i++) {
      same = equal(a.get(i), b.get(i), deeper(depth));
    }
    return same;
  }

  private boolean equalRecords(RecordValue a, RecordValue b, int depth) {
    FunctionValue own = a.ownEquality(b);
    if (own != null) {
      return own.call(a, b) == BoolValue.TRUE;
    }
    boolean same = a.def().equals(b.def());
    for (int i = 0; same && i < a.def().fields().size(); i++) {
      same = equal(a.field(i), b.field(i), deeper(depth));
    }
    return same && equalMappings(a.extras(), b.extras(), depth);
  }

  private boolean equalMappings(Mapping a, Mapping b, int depth) {
    boolean[] same = {a.size() == b.size()};
    if (same[0]) {
      a.forEach(
          (key, value) -> {
            Value other = same[0] ? b.get(key) : null;
            same[0] = other != null && equal(value, other, deeper(depth));
          });
    }
    return same[0];
  }
}
