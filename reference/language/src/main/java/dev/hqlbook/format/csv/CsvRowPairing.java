package dev.hqlbook.format.csv;

import dev.hqlbook.format.rewrite.Changes;
import dev.hqlbook.format.rewrite.Pairing;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.Cells;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.Scalars;
import dev.hqlbook.value.storage.Keys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the rows that are written over a CSV file with its old rows, and chooses the columns. See
 * {@code book/io/rewriting.md}.
 *
 * @param partners for each new row the index of its old one, or {@link Pairing#NONE}
 * @param columns the columns to write
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record CsvRowPairing(int[] partners, List<String> columns) {
  private static final StringValue NOTHING = new StringValue("");

  static CsvRowPairing of(CsvOriginal old, List<DataRecord> now) {
    List<String> had = old.columns();
    Set<String> used = new LinkedHashSet<>();
    Set<String> typed = new HashSet<>();
    Map<String, Scalar.Kind> parsed = new HashMap<>();
    Set<String> known = new HashSet<>(had);
    for (DataRecord row : now) {
      for (String key : row.keys().given()) {
        Value value = Changes.at(row, key);
        if (value != Empty.NULL || !row.keys().isOptional(key) || known.contains(key)) {
          used.add(key);
        }
        if (Order.isNumber(value) || value instanceof BoolValue) {
          typed.add(key);
        } else if (Scalars.isStoredAsString(value)) {
          parsed.put(key, ((Scalar) value).scalarKind());
        }
      }
    }
    Keys shared = Keys.fixed(had.stream().filter(used::contains).toList());
    List<Value> before =
        old.rows.stream().map(row -> normalized(row.record(), shared, typed, parsed)).toList();
    List<Value> after = now.stream().map(row -> normalized(row, shared, typed, parsed)).toList();
    int[] partners = Pairing.of(before, after, CsvRowPairing::isSame);

    List<String> stated = old.writtenAs.columns();
    if (now.isEmpty()) {
      return new CsvRowPairing(partners, stated.isEmpty() ? had : stated);
    } else if (now.get(0).keys().isFixed()
        && (!stated.isEmpty() || (old.top != null && !onlyLackColumns(old, now)))) {
      return new CsvRowPairing(partners, List.copyOf(used));
    }
    // A column stays if only short rows are left, which never had it.
    int widest = shared.size() == 0 ? had.size() : 0;
    for (int partner : partners) {
      int width = partner == Pairing.NONE ? 0 : old.rows.get(partner).record().size();
      widest = Math.max(widest, width);
    }
    Set<String> columns = new LinkedHashSet<>();
    for (int i = 0; i < had.size(); i++) {
      if (i >= widest || used.contains(had.get(i))) {
        columns.add(had.get(i));
      }
    }
    columns.addAll(used);
    return new CsvRowPairing(partners, new ArrayList<>(columns));
  }

  /** Whether some rows were short, and each row still has the file's order, with new keys last. */
  private static boolean onlyLackColumns(CsvOriginal old, List<DataRecord> now) {
    Keys had = Keys.fixed(old.columns());
    if (old.rows.stream().allMatch(row -> row.record().size() == had.size())) {
      return false;
    }
    for (DataRecord row : now) {
      int before = -1;
      for (String key : row.keys().given()) {
        int place = had.indexOf(key) < 0 ? had.size() : had.indexOf(key);
        if (place < before) {
          return false;
        }
        before = place;
      }
    }
    return true;
  }

  /** Normalizes a row so that a typed read makes no difference: {@code 007} matches 7. */
  private static Value normalized(
      DataRecord row, Keys shared, Set<String> typed, Map<String, Scalar.Kind> parsed) {
    Value[] cells = new Value[shared.size()];
    for (int i = 0; i < cells.length; i++) {
      Value cell = row.get(shared.name(i));
      Scalar.Kind kind = parsed.get(shared.name(i));
      Value read =
          kind != null && cell instanceof StringValue text ? Scalars.read(text, kind) : null;
      cells[i] = read != null ? read : normalized(cell, typed.contains(shared.name(i)));
    }
    return new DataRecord(shared, cells);
  }

  private static Value normalized(@Nullable Value cell, boolean typed) {
    Value value = cell == null || cell == Empty.NULL ? NOTHING : cell;
    if (typed && value instanceof StringValue text) {
      Value read = text.number() != null ? text.number() : Cells.toBool(text);
      value = Cells.isBlank(text) ? NOTHING : Objects.requireNonNullElse(read, text);
    }
    return Order.isNumber(value) ? new StringValue(Order.exact(value).doubleValue() + "") : value;
  }

  private static boolean isSame(Value old, Value now) {
    DataRecord before = (DataRecord) old;
    DataRecord after = (DataRecord) now;
    for (int i = 0; i < before.size(); i++) {
      boolean same =
          (before.value(i) instanceof StringValue a && after.value(i) instanceof StringValue b)
              ? a.value().equals(b.value())
              : before.value(i).equals(after.value(i));
      if (!same) {
        return false;
      }
    }
    return true;
  }
}
