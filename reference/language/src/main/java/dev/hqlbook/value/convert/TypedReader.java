package dev.hqlbook.value.convert;

import dev.hqlbook.runtime.Guard;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.CollectionMarks;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Key;
import dev.hqlbook.value.MapValue;
import dev.hqlbook.value.Mapping;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.ResultValue;
import dev.hqlbook.value.SetValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.storage.Keys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads values as one type, usually Data as a declared record. An instance is not thread-safe. See
 * {@code book/io/typed-reads.md}.
 */
public final class TypedReader {
  enum Mode {
    /** A value is of the type already, or is refused. */
    EXACT,
    /** Data is read by its shape, but a leaf must be of exactly the kind. */
    DATA,
    /** As DATA, inside a record: a cell is parsed, and a Float or Decimal takes any number. */
    FIELD
  }

  /** The path from the document down to a value, for messages. */
  private record Trail(@Nullable Trail parent, Object step) {
    @Override
    public String toString() {
      return parent == null ? step.toString() : parent + "." + step;
    }
  }

  /** A message lists no more columns than this. */
  private static final int MOST_LISTED = 50;

  private final Type type;
  private final Mode mode;

  /** How each record type met the columns of the last row that was read as it. */
  private final Map<TypeDef, ColumnMatch> matches = new HashMap<>();

  /** Null while only asking whether a value reads, which is most of the time. */
  private @Nullable List<String> faults;

  /** Whether one of the faults has listed the row's columns already. */
  private boolean columnsListed;

  /** A reader of documents as {@code type}. */
  public TypedReader(Type type) {
    this(type, Mode.FIELD);
  }

  TypedReader(Type type, Mode mode) {
    this.type = type;
    this.mode = mode;
  }

  /** The value as the type, or null if it does not read as it. */
  public @Nullable Value tryRead(Value value) {
    return read(value, type, mode, null);
  }

  /** All that keeps a value from reading, as {@code field `PATH`: REASON} joined by semicolons. */
  public String faults(Value value) {
    List<String> found = new ArrayList<>();
    faults = found;
    columnsListed = false;
    read(value, type, mode, null);
    faults = null;
    return String.join("; ", found);
  }

  private @Nullable Value read(Value wrapped, Type wanted, Mode how, @Nullable Trail at) {
    if (!(wanted instanceof Type.Named named)) {
      return refuse(wrapped, wanted, at);
    }
    TypeDef def = named.def();
    if (def.equals(Types.OPTION)) {
      return readOption(wrapped, named.argument(0), how, at);
    }
    Value value = Some.unwrap(wrapped);
    if (def.isRecord()) {
      return readRecord(value, named, how, at);
    } else if (def.form() == TypeDef.Form.UNION) {
      return readUnion(value, named, how, at);
    } else if (named.equals(Types.DATA)) {
      return ScalarReader.isData(value) ? value : refuse(value, wanted, at);
    } else if (named.arguments().isEmpty()) {
      return readLeaf(value, named, how, at);
    } else if (Types.element(named) != null) {
      return readElements(value, named, how, at);
    } else if (def.descendsFrom(Types.MAP)) {
      return readMap(value, named, how, at);
    } else if (def.equals(Types.RESULT) && value instanceof ResultValue result) {
      Type side = named.argument(result.ok() ? 0 : 1);
      return read(result.content(), side, Mode.EXACT, at) == null ? null : value;
    }
    return refuse(value, wanted, at);
  }

  private @Nullable Value readLeaf(Value value, Type.Named as, Mode how, @Nullable Trail at) {
    Value leaf =
        how == Mode.FIELD ? ScalarReader.convert(value, as) : ScalarReader.exactly(value, as);
    return leaf != null ? leaf : refuse(value, as, at);
  }

  private @Nullable Value readOption(Value value, Type content, Mode how, @Nullable Trail at) {
    if (Some.isAbsent(value) || (how == Mode.FIELD && ScalarReader.isEmptyCell(value, content))) {
      return Empty.NONE;
    }
    Value read = read(value, content, how, at);
    return read == null ? null : new Some(read);
  }

  private @Nullable Value readUnion(Value value, Type.Named union, Mode how, @Nullable Trail at) {
    List<String> kept = faults;
    faults = null;
    Value found = null;
    // A member that the value is already wins over one that it could be converted to.
    for (Mode attempt : how == Mode.EXACT ? List.of(how) : List.of(Mode.EXACT, how)) {
      for (Type member : union.def().members()) {
        found = found != null ? found : read(value, union.specialize(member), attempt, at);
      }
    }
    faults = kept;
    return found != null ? found : refuse(value, union, at);
  }

  private @Nullable Value readElements(Value value, Type.Named as, Mode how, @Nullable Trail at) {
    boolean fits =
        value instanceof SetValue
            ? Types.SET.descendsFrom(as.def())
            : Data.isList(value) && (how == Mode.FIELD || !as.is(Types.SET));
    if (!fits) {
      return refuse(value, as, at);
    }
    List<Value> items = ((Elements) value).toList();
    List<Value> read = new ArrayList<>(items.size());
    for (int i = 0; i < items.size(); i++) {
      Guard.poll();
      Value item = read(items.get(i), as.argument(0), how, step(at, i));
      if (item != null) {
        read.add(item);
      } else if (faults == null) {
        return null;
      }
    }
    if (read.size() < items.size()) {
      return null;
    }
    return as.is(Types.SET) || value instanceof SetValue
        ? SetValue.of(read)
        : CollectionMarks.listLike(value, read);
  }

  private @Nullable Value readMap(Value value, Type.Named as, Mode how, @Nullable Trail at) {
    Mapping.Flavor flavor = MapValue.flavorOf(as.def());
    if (!(value instanceof Mapping map)
        || (how == Mode.EXACT && map.flavor().compareTo(flavor) < 0)) {
      return refuse(value, as, at);
    }
    Mapping.Flavor kept = how == Mode.EXACT ? map.flavor() : flavor;
    Map<Key, Value> read = MapValue.newEntries(kept);
    map.forEach(
        (key, item) -> {
          Trail here = step(at, Printer.bare(key));
          Value readKey = read(key, as.argument(0), Mode.EXACT, here);
          Value readItem = read(item, as.argument(1), how, here);
          if (readKey != null && readItem != null) {
            read.put(new Key(readKey), readItem);
          }
        });
    return read.size() == map.size() ? new MapValue(kept, read).marked(map.marks()) : null;
  }

  private @Nullable Value readRecord(Value value, Type.Named as, Mode how, @Nullable Trail at) {
    if (value instanceof RecordValue record && record.def().descendsFrom(as.def())) {
      return as.arguments().isEmpty() || fieldsFit(record, as) ? value : refuse(value, as, at);
    }
    boolean keyed = value instanceof Mapping || value instanceof RecordValue;
    if (how == Mode.EXACT || !keyed || as.def().form() == TypeDef.Form.ABSTRACT) {
      return refuse(value, as, at);
    }
    DataRecord given = (DataRecord) Data.of(value);
    ColumnMatch columns = how == Mode.FIELD && given.isRow() ? match(given, as.def()) : null;
    DataRecord data = columns == null ? given : columns.rename(given);
    List<TypeDef.Field> declared = as.def().fields();
    Value[] fields = new Value[declared.size()];
    boolean whole = true;
    int present = 0;
    for (int i = 0; i < fields.length && (whole || faults != null); i++) {
      TypeDef.Field field = declared.get(i);
      Value found = data.get(field.name());
      present += found == null ? 0 : 1;
      Type wanted = as.specialize(field.type());
      Trail here = step(at, field.name());
      Value read =
          found == null && columns != null
              ? readWithoutColumn(columns, field, wanted, here)
              : readField(found == null ? Empty.NONE : found, field, wanted, here);
      whole &= read != null;
      fields[i] = read == null ? Empty.NONE : read;
    }
    if (as.def().isOpen() || (data.marks() != null && present == data.size())) {
      return whole ? RecordValue.open(as.def(), fields, data) : null;
    }
    if (present == data.size()) {
      return whole ? RecordValue.of(as.def(), fields) : null;
    }
    if (faults != null) {
      for (String key : Keys.sorted(data.keys().names()).names()) {
        if (as.def().indexOf(key) < 0) {
          fault(step(at, key), as.def() + " declares no such field");
        }
      }
    }
    return null;
  }

  private ColumnMatch match(DataRecord row, TypeDef def) {
    ColumnMatch known = matches.get(def);
    if (known == null || !known.fits(row)) {
      known = ColumnMatch.toFields(row.keys(), def);
      matches.put(def, known);
    }
    return known;
  }

  private @Nullable Value readWithoutColumn(
      ColumnMatch columns, TypeDef.Field field, Type as, @Nullable Trail at) {
    List<String> rivals = columns.rivals(field.name());
    if (rivals.isEmpty() && (field.optional() || as.is(Types.OPTION))) {
      return Empty.NONE;
    } else if (faults == null) {
      return null;
    } else if (rivals.isEmpty()) {
      String has = " (the row has the columns " + listed(columns.columns()) + ")";
      fault(at, "it is missing" + (columnsListed ? "" : has));
      columnsListed = true;
    } else if (rivals.size() == 1) {
      fault(at, "another field could be the column " + listed(rivals) + " too");
    } else {
      fault(at, "it could be any of the columns " + listed(rivals));
    }
    return null;
  }

  private static String listed(List<String> columns) {
    List<String> shown =
        columns.stream().limit(MOST_LISTED).map(name -> Printer.cut(Printer.quoted(name))).toList();
    int more = columns.size() - shown.size();
    return String.join(", ", shown) + (more == 0 ? "" : " and " + more + " more");
  }

  private @Nullable Value readField(Value found, TypeDef.Field field, Type as, @Nullable Trail at) {
    if (field.optional()) {
      return readOption(found, as, Mode.FIELD, at);
    }
    if (found instanceof Empty && !as.is(Types.OPTION)) {
      fault(at, "it is missing");
      return null;
    }
    return read(found, as, Mode.FIELD, at);
  }

  /** Values do not carry their type arguments, so only their fields can tell. */
  private boolean fieldsFit(RecordValue record, Type.Named as) {
    for (TypeDef.Field field : as.def().fields()) {
      Value held = record.field(record.def().indexOf(field.name()));
      if (field.isGeneric()
          && read(held, as.specialize(field.readType()), Mode.EXACT, null) == null) {
        return false;
      }
    }
    return true;
  }

  private @Nullable Trail step(@Nullable Trail parent, Object step) {
    return faults == null ? null : new Trail(parent, step);
  }

  private @Nullable Value refuse(Value value, Type wanted, @Nullable Trail at) {
    if (faults != null) {
      fault(at, ScalarReader.isNot(Some.unwrap(value), wanted));
    }
    return null;
  }

  private void fault(@Nullable Trail at, String reason) {
    if (faults != null) {
      faults.add(at == null ? reason : "field `" + at + "`: " + reason);
    }
  }
}
