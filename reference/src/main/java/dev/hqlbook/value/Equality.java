package dev.hqlbook.value;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.host.Guard;
import java.math.BigDecimal;
import java.util.List;

/** HQL's {@code ==}, and a hash that agrees with it. Both see through Option. */
public final class Equality {
  /** Far deeper, each collection of garbage would spend its time on the stack. */
  private static final int MAX_DEPTH = 250_000;

  private Equality() {}

  public static boolean equal(Value first, Value second) {
    return equal(first, second, 0);
  }

  private static boolean equal(Value first, Value second, int depth) {
    Value a = Some.unwrap(first);
    Value b = Some.unwrap(second);
    if (a instanceof StringValue left) {
      return b instanceof StringValue right && left.value().equals(right.value());
    }
    if (Order.isNumber(a)) {
      return Order.isNumber(b) && Order.compareNumbers(a, b) == 0;
    }
    if (Some.isAbsent(a)) {
      return Some.isAbsent(b);
    }
    if (a instanceof ResultValue left && b instanceof ResultValue right) {
      return left.ok() == right.ok() && equal(left.content(), right.content(), deeper(depth));
    }
    if (a instanceof SetValue left && b instanceof SetValue right) {
      return left.members().equals(right.members());
    }
    if (Data.isList(a) && Data.isList(b)) {
      return equalLists(((Elements) a).toList(), ((Elements) b).toList(), depth);
    }
    if (a instanceof RecordValue left && b instanceof RecordValue right) {
      return equalRecords(left, right, depth);
    }
    // One side at most is a declared record here, and is being compared with Data.
    if (isKeyed(a) && isKeyed(b)) {
      return equalMappings(Data.mapping(a), Data.mapping(b), depth);
    }
    return a.equals(b);
  }

  public static int hash(Value value) {
    return hash(value, 0);
  }

  private static int deeper(int depth) {
    // Parts may be shared, so a small value can take very long to go through.
    Guard.poll();
    if (depth == MAX_DEPTH) {
      String message = "values that are compared nest at most " + MAX_DEPTH + " deep";
      throw new Failure(Kind.LIMIT_EXCEEDED, message);
    }
    return depth + 1;
  }

  private static int hash(Value wrapped, int depth) {
    Value value = Some.unwrap(wrapped);
    if (value instanceof StringValue string) {
      return string.value().hashCode();
    }
    if (value instanceof IntValue integer) {
      return Long.hashCode(integer.value());
    }
    if (Order.isNumber(value)) {
      BigDecimal exact = Order.exact(value).stripTrailingZeros();
      boolean whole = exact.scale() <= 0 && exact.precision() - exact.scale() <= 19;
      return whole ? Long.hashCode(exact.longValue()) : exact.hashCode();
    }
    if (value instanceof ResultValue result) {
      return hash(result.content(), deeper(depth)) + (result.ok() ? 1 : 2);
    }
    if (value instanceof SetValue set) {
      return set.members().hashCode();
    }
    if (Data.isList(value)) {
      int hash = 1;
      for (Value item : ((Elements) value).toList()) {
        hash = mix(hash) + hash(item, deeper(depth));
      }
      return hash;
    }
    if (value instanceof RecordValue record) {
      return hashRecord(record, depth);
    }
    if (value instanceof Mapping mapping) {
      int[] sum = {0};
      mapping.forEach((key, item) -> sum[0] += hashEntry(hash(key, deeper(depth)), item, depth));
      return sum[0];
    }
    return Some.isAbsent(value) ? 0 : value.hashCode();
  }

  /** As the hash of the Data record that it equals. */
  private static int hashRecord(RecordValue record, int depth) {
    int sum = hash(record.extras(), deeper(depth));
    for (int i = 0; i < record.def().fields().size(); i++) {
      sum += hashEntry(record.def().fields().get(i).name().hashCode(), record.field(i), depth);
    }
    return sum;
  }

  private static int hashEntry(int keyHash, Value value, int depth) {
    return mix(mix(keyHash) + hash(value, deeper(depth)));
  }

  /** Scatters the bits, so that pairs of small numbers do not crowd into few hashes. */
  private static int mix(int hash) {
    int scattered = hash * 0x9E3779B9;
    return scattered ^ (scattered >>> 15);
  }

  private static boolean isKeyed(Value value) {
    return value instanceof Mapping || value instanceof RecordValue;
  }

  private static boolean equalLists(List<Value> a, List<Value> b, int depth) {
    boolean same = a.size() == b.size();
    for (int i = 0; same && i < a.size(); i++) {
      same = equal(a.get(i), b.get(i), deeper(depth));
    }
    return same;
  }

  private static boolean equalRecords(RecordValue a, RecordValue b, int depth) {
    boolean same = a.def().equals(b.def());
    for (int i = 0; same && i < a.def().fields().size(); i++) {
      same = equal(a.field(i), b.field(i), deeper(depth));
    }
    return same && equalMappings(a.extras(), b.extras(), depth);
  }

  private static boolean equalMappings(Mapping a, Mapping b, int depth) {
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
