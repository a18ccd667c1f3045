package dev.hqlbook.format.rewrite;

import dev.hqlbook.format.data.JsonString;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Equality;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.Scalars;
import dev.hqlbook.value.storage.Keys;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Compares the old and new values of a rewritten file, both plain Data ({@code
 * book/io/rewriting.md}).
 */
public final class Changes {
  private Changes() {}

  /**
   * Whether the old text still spells the new value. A typed read changes nothing: not by making a
   * Float of a number or a time of a string, nor by giving an absent optional field a null.
   */
  public static boolean isSame(Value old, Value now) {
    Guard.poll();
    if (old instanceof DataRecord before && now instanceof DataRecord after) {
      return isSame(before, after);
    }
    if (old instanceof ListValue before && now instanceof ListValue after) {
      boolean same = before.items().size() == after.items().size();
      for (int i = 0; same && i < before.items().size(); i++) {
        same = isSame(before.items().get(i), after.items().get(i));
      }
      return same;
    }
    if (Order.isNumber(old) && Order.isNumber(now)) {
      return isSameNumber(old, now);
    }
    if (old instanceof StringValue before && now instanceof StringValue after) {
      byte[] bytes = JsonString.bytesOf(before);
      if (bytes != null && Arrays.equals(bytes, JsonString.bytesOf(after))) {
        return true;
      }
    }
    if (old instanceof StringValue before && Scalars.isStoredAsString(now)) {
      return Scalars.readsAs(before, now);
    }
    return !Order.isNumber(old) && !Order.isNumber(now) && Equality.same(old, now);
  }

  private static boolean isSameNumber(Value old, Value now) {
    if (old instanceof IntValue before && now instanceof IntValue after) {
      return before.value() == after.value();
    }
    BigDecimal before = Order.exact(old);
    return now instanceof FloatValue real
        ? before.doubleValue() == real.value()
        : before.compareTo(Order.exact(now)) == 0 && before.scale() == Order.exact(now).scale();
  }

  private static boolean isSame(DataRecord old, DataRecord now) {
    Keys keys = old.keys();
    boolean alike = keys.hasOrderOf(now.keys());
    if (!alike && !mayBecome(keys, now)) {
      return false;
    }
    for (int i = 0; i < keys.size(); i++) {
      if (!isSame(old.value(i), alike ? now.value(i) : at(now, keys.name(i)))) {
        return false;
      }
    }
    return true;
  }

  /** Whether the record is written with just these keys, in their order. */
  private static boolean mayBecome(Keys keys, DataRecord now) {
    // Only a record type's absent fields are left out, so most edits show in the size.
    boolean sizeFits = now.size() == keys.size() || now.keys().hasFields();
    return sizeFits && keysToWrite(keys.given(), now).equals(keys.given());
  }

  /**
   * The keys of a record in the order to write them: the old ones that it still has, then its new
   * ones as they were added. A table's row keeps its own order.
   */
  public static List<String> keysToWrite(List<String> old, DataRecord now) {
    List<String> given = now.keys().given();
    boolean extendsOld = given.size() >= old.size() && given.subList(0, old.size()).equals(old);
    if (extendsOld && !now.keys().hasFields()) {
      return given;
    }
    Set<String> had = new LinkedHashSet<>(old);
    Set<String> keys = new LinkedHashSet<>();
    if (!now.keys().isFixed()) {
      had.stream().filter(key -> now.get(key) != null).forEach(keys::add);
    }
    for (String key : given) {
      if (had.contains(key) || now.get(key) != Empty.NULL || !now.keys().isOptional(key)) {
        keys.add(key);
      }
    }
    return List.copyOf(keys);
  }

  /** The value of a key that the record has. */
  public static Value at(DataRecord record, String key) {
    return Objects.requireNonNull(record.get(key));
  }

  /**
   * The documents that {@code target} makes of a value, in a format whose whole form of a list is
   * one document. The documents of a file stay documents, however few they are.
   *
   * @param sequence whether the value's type is Seq, as that of {@code source} is
   */
  public static List<Value> documentsOf(Value whole, boolean sequence, List<Value> old) {
    if (!(whole instanceof Elements elements)) {
      return List.of(whole);
    }
    // A lazy Seq within an element runs each time that the element is made Data.
    List<Value> all = elements.toList().stream().map(Data::of).toList();
    boolean areDocuments =
        old.size() == 1
            ? standFor(elements, all, sequence, old.get(0))
            : sequence || !old.isEmpty();
    return areDocuments ? all : List.of(new ListValue(all));
  }

  /** Whether the elements stand for the file's one document, and not for members of a list. */
  private static boolean standFor(
      Elements whole, List<Value> elements, boolean sequence, Value document) {
    Value only = elements.size() == 1 ? elements.get(0) : null;
    if (document instanceof ListValue) {
      // `flat_map` makes a List of what `source` gives, but `finite` makes a lazy Seq of anything.
      boolean unspread = sequence && (whole instanceof ListValue || only instanceof ListValue);
      return only != null && (unspread || isSame(document, only));
    }
    // `top_k` and its like give a List, whose one element is the document if it looks like it.
    return sequence || (only != null && resembles(document, only));
  }

  private static boolean resembles(Value old, Value now) {
    if (old instanceof DataRecord before && now instanceof DataRecord after) {
      return before.keys().names().stream().allMatch(key -> after.get(key) != null);
    }
    return isSame(old, now);
  }
}
