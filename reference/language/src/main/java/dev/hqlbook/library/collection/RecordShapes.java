package dev.hqlbook.library.collection;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.value.CollectionMarks;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.Mapping;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.storage.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Picks, renames and sets the keys of Data records. See {@code book/language/reshaping.md}. */
final class RecordShapes {
  private RecordShapes() {}

  static DataRecord pick(DataRecord record, List<Value> names) {
    List<String> present = new ArrayList<>(names.size());
    names.forEach(name -> present.add(((StringValue) name).value()));
    Keys.Derived picked = record.keys().picked(present);
    return new DataRecord(picked.keys(), record.valuesFor(picked, Empty.NULL))
        .marked(record.marks());
  }

  static DataRecord rename(DataRecord record, String old, String fresh) {
    if (record.get(old) == null || old.equals(fresh)) {
      return record;
    } else if (record.get(fresh) != null) {
      String key = Printer.quoted(fresh);
      throw new Failure(Kind.INVALID_ARGUMENT, "the record has a key " + key + " already")
          .with(Note.HELP, "to replace it, put `without(" + key + ")` first");
    }
    Keys.Derived renamed = record.keys().renamed(Map.of(old, fresh));
    CollectionMarks marks = record.marks();
    CollectionMarks.Leaf leaf = marks == null ? null : marks.leaves().get(old);
    if (leaf != null) {
      marks =
          CollectionMarks.merge(marks, new CollectionMarks(null, Map.of(), Map.of(fresh, leaf)));
    }
    return new DataRecord(renamed.keys(), record.valuesFor(renamed, Empty.NULL)).marked(marks);
  }

  /** {@code within}, with {@code value} at the end of a path of keys and positions. */
  static Value with(Value within, List<Value> path, Value value) {
    if (path.isEmpty()) {
      return value;
    }
    Value step = Some.unwrap(path.get(0));
    List<Value> rest = path.subList(1, path.size());
    if (step instanceof StringValue key) {
      Mapping record = DataAccess.record("with", within);
      Value old = Objects.requireNonNullElse(record.get(key), Empty.NULL);
      return Data.of(Maps.with(record, new StringValue(key.value()), with(old, rest, value)));
    }
    if (!(step instanceof IntValue index)) {
      throw new Failure(
          Kind.INVALID_ARGUMENT, "a path holds keys and positions, not " + Printer.brief(step));
    }
    if (!(Data.of(within) instanceof Elements list)) {
      throw Data.misshapen("with", "list", within);
    }
    List<Value> items = new ArrayList<>(list.toList());
    long place = index.value() < 0 ? index.value() + items.size() : index.value();
    if (place < 0 || place >= items.size()) {
      throw new Failure(
          Kind.INVALID_ARGUMENT, "a list of " + items.size() + " has no position " + index.value());
    }
    items.set((int) place, with(items.get((int) place), rest, value));
    return CollectionMarks.listLike(list, items);
  }
}
