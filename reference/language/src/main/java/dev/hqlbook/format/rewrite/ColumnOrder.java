package dev.hqlbook.format.rewrite;

import dev.hqlbook.value.Data;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.KeyOrder;
import dev.hqlbook.value.storage.Keys;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Fixes the order of each row's keys for a rewrite that has no old text to follow. Rows that are
 * built anew take the order of the old file's columns. See {@code book/io/rewriting.md}.
 */
final class ColumnOrder {
  private final Map<String, Integer> places = new HashMap<>();

  /** The keys of the last row, and the order for them; empty if they have it already. */
  private Keys last = Keys.NONE;

  private List<String> order = List.of();

  ColumnOrder(List<String> old) {
    old.forEach(name -> places.putIfAbsent(name, places.size()));
  }

  Value ofWhole(Value whole) {
    return !places.isEmpty() && whole instanceof Elements rows && rows.columns().isEmpty()
        ? new ListValue(rows.toList().stream().map(this::ofRow).toList())
        : ofRow(whole);
  }

  Value ofRow(Value value) {
    Value data = places.isEmpty() ? value : Data.of(value);
    if (places.isEmpty() || !(data instanceof DataRecord row)) {
      return KeyOrder.kept(data);
    }
    if (!row.keys().equals(last)) {
      last = row.keys();
      order = orderFor(last);
    }
    if (order.isEmpty()) {
      return KeyOrder.kept(row);
    }
    Keys.Derived moved = last.picked(order);
    return KeyOrder.kept(new DataRecord(moved.keys(), row.valuesFor(moved, Empty.NULL)));
  }

  /** A table keeps its own order, and so does a row in which only a key is new or renamed. */
  private List<String> orderFor(Keys keys) {
    List<String> sorted = new ArrayList<>(keys.given());
    sorted.sort(Comparator.comparing(name -> places.getOrDefault(name, places.size())));
    List<String> known = keys.given().stream().filter(places::containsKey).toList();
    return keys.isFixed() || sorted.subList(0, known.size()).equals(known) ? List.of() : sorted;
  }
}
