package dev.hqlbook.library.collection;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.CallArguments;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Key;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.storage.Keys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** {@code pivot}: turns long rows into wide ones. See {@code book/language/reshaping.md}. */
final class Pivot implements Fold {
  private final Call call;
  private final String namesFrom;
  private final String valuesFrom;

  /** The wide rows, by the record of the keys that are not pivoted. */
  private final Map<Key, Map<String, Value>> rows = new LinkedHashMap<>();

  private final Set<String> keptColumns = new LinkedHashSet<>();
  private final Set<String> newColumns = new LinkedHashSet<>();

  Pivot(Call call) {
    this.call = call;
    this.namesFrom = call.string(1);
    this.valuesFrom = call.string(2);
  }

  @Override
  public boolean accept(Value element) {
    if (!(Data.of(element) instanceof DataRecord record)) {
      throw Data.misshapen("pivot", "map", element);
    }
    Map<String, Value> others = record.toMap();
    Value name = others.remove(namesFrom);
    Value value = others.remove(valuesFrom);
    if (name == null || Some.isAbsent(name)) {
      throw failure("a record has no " + Printer.quoted(namesFrom) + " to name its column", record);
    } else if (value == null) {
      throw failure(
          "a record has no " + Printer.quoted(valuesFrom) + " to fill its column", record);
    }
    String column = Printer.bare(name);
    keptColumns.addAll(others.keySet());
    newColumns.add(column);
    Map<String, Value> row = rows.computeIfAbsent(new Key(DataRecord.of(others)), key -> others);
    if (row.put(column, value) != null) {
      throw failure("a row would have two values for " + Printer.quoted(column), record)
          .with(Note.HELP, "to add them up, `group` first");
    }
    long cells = (long) rows.size() * newColumns.size();
    CallArguments.requireRoom(call, (int) Math.min(cells, Integer.MAX_VALUE));
    return true;
  }

  /** Every row has every column, so that the first can give a CSV file its header. */
  @Override
  public Value result() {
    Set<String> columns = new LinkedHashSet<>(keptColumns);
    columns.addAll(newColumns);
    Keys keys = Keys.fixed(columns);
    List<Value> wide = new ArrayList<>(rows.size());
    for (Map<String, Value> row : rows.values()) {
      Guard.poll();
      Value[] cells = new Value[keys.size()];
      Arrays.setAll(cells, i -> row.getOrDefault(keys.name(i), Empty.NULL));
      wide.add(new DataRecord(keys, cells));
    }
    return new ListValue(wide);
  }

  private Failure failure(String message, Value record) {
    return call.failure(Kind.INVALID_ARGUMENT, message).with(Note.ELEMENT, Printer.brief(record));
  }
}
