package dev.hqlbook.format.data;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Mapping;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.storage.Keys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns of a CSV or Parquet table being written, and the mapping of row keys to them. */
public final class Columns {
  private static final Keys VALUE = Keys.sorted(List.of("value"));
  private static final Keys ENTRY = Keys.sorted(List.of("key", "value"));

  private final Keys names;

  // Cached for the keys of the last row, which the next row is likely to share.
  private @Nullable Keys last;
  private final int[] sources;
  private @Nullable String unknownKey;

  public Columns(List<String> names) {
    this.names = Keys.fixed(names);
    this.sources = new int[names.size()];
  }

  /** The first row's keys, then new ones as later rows bring them. */
  public static Columns of(List<DataRecord> rows) {
    Set<String> names = new LinkedHashSet<>();
    Keys before = null;
    for (DataRecord row : rows) {
      if (!row.keys().equals(before)) {
        before = row.keys();
        names.addAll(before.names());
      }
    }
    return new Columns(List.copyOf(names));
  }

  /** The columns that {@code Table} gave a whole value; none if it is no table. */
  public static List<String> statedBy(Value whole) {
    return whole instanceof Elements elements ? elements.columns() : List.of();
  }

  /**
   * A map or record as it is, and anything else under the key {@code value}. It fails on a list of
   * records, which is a table and would become one cell.
   */
  public static DataRecord rowOf(Value value) {
    Value data = Data.of(value);
    if (data instanceof ListValue list
        && list.items().stream().anyMatch(DataRecord.class::isInstance)) {
      throw new Failure(Kind.SHAPE_MISMATCH, "a list of records is not one row of a table")
          .with(
              Note.HELP,
              "spread it into rows: `of_type(List) | emit` for Data, or `flat_map(rows => rows)`");
    }
    DataRecord row =
        data instanceof DataRecord record ? record : new DataRecord(VALUE, new Value[] {data});
    TagCheck.refuseInRow(row);
    return row;
  }

  /** The rows of a whole value: one per element, or for a lone map one per entry. */
  public static List<DataRecord> rowsOf(Value whole) {
    TagCheck.refuse(whole instanceof Elements ? whole : Data.of(whole));
    List<DataRecord> rows = new ArrayList<>();
    if (whole instanceof Elements elements) {
      elements.toList().forEach(element -> rows.add(rowOf(element)));
    } else if (whole instanceof Mapping || whole instanceof RecordValue) {
      Data.mapping(whole)
          .forEach(
              (key, item) ->
                  rows.add(
                      rowOf(new DataRecord(ENTRY, new Value[] {Data.of(key), Data.of(item)}))));
    } else {
      rows.add(rowOf(whole));
    }
    return rows;
  }

  public Keys names() {
    return names;
  }

  public int size() {
    return names.size();
  }

  /** For each column, the index of its key among {@code keys}, or -1. Valid until the next call. */
  public int[] sourcesIn(Keys keys) {
    if (!keys.equals(last)) {
      last = keys;
      unknownKey = null;
      Arrays.fill(sources, -1);
      for (int i = keys.size() - 1; i >= 0; i--) {
        int column = names.indexOf(keys.name(i));
        if (column < 0) {
          unknownKey = keys.name(i);
        } else {
          sources[column] = i;
        }
      }
    }
    return sources;
  }

  /** The first of {@code keys} that is no column, or null. */
  public @Nullable String unknownKeyIn(Keys keys) {
    sourcesIn(keys);
    return unknownKey;
  }

  /** Fails if the row, whose number counts from 1, has a key that is no column. */
  public void requireRoomFor(DataRecord row, long number) {
    String key = unknownKeyIn(row.keys());
    if (key != null) {
      String all = Printer.cut(String.join(", ", names.names()));
      throw new Failure(
              Kind.SHAPE_MISMATCH,
              "row " + number + " has the key " + Printer.quoted(key) + ", which is not a column")
          .with(Note.HELP, "choose the columns with `Table(xs, columns = […])`")
          .with(Note.EXPECTED, all);
    }
  }
}
