package dev.hqlbook.format;

import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.Cells;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.Value;

/**
 * A comparison of a top-level key with a constant, which a record must pass to be of any use. A
 * record in which the key is absent or null does not pass.
 *
 * @param below whether a value below the constant passes, and likewise the other two
 */
public record Bound(String key, Scalar constant, boolean below, boolean equal, boolean above) {
  /** Whether it only tests for equality, which never fails, whatever the kind of the value. */
  public boolean isEquality() {
    return !below && !above;
  }

  /** Whether comparing this value with the constant is sure to succeed. */
  public boolean isComparableWith(Value value) {
    return Order.isNumber(constant)
        ? Order.isNumber(value)
        : value instanceof Scalar scalar
            && scalar.scalarKind() == constant.scalarKind()
            && !Cells.isCell(constant)
            && (isEquality() || !(constant instanceof BoolValue));
  }

  /** Whether any value in a range of comparable values passes. */
  public boolean admitsAny(Value least, Value greatest) {
    int low = compare(least);
    int high = compare(greatest);
    return (below && low < 0) || (above && high > 0) || (equal && low <= 0 && high >= 0);
  }

  /** Bools have no order in HQL, but a file's statistics put false first. */
  private int compare(Value value) {
    return constant instanceof BoolValue truth
        ? Boolean.compare(((BoolValue) value).value(), truth.value())
        : Order.compare(value, constant);
  }
}
