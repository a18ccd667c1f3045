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
import dev.hqlbook.value.convert.TypedReader.Mode;
import dev.hqlbook.value.storage.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One value's read by a {@link TypedReader}. Each method gives the value as the type, or null. See
 * {@code book/io/typed-reads.md} and {@code book/language/contracts.md}.
 */
final class DocumentRead {
  /** A message lists no more columns than this. */
  private static final int MOST_LISTED = 50;

  private static final String MISSING = "it is missing";

  private final Rules rules;
  private final List<Fault> faults;

  /** Whether to go on past a fault, and describe each. If not, only broken rules are noted. */
  private boolean thorough;

  DocumentRead(Rules rules, List<Fault> faults, boolean thorough) {

    this.rules = rules;
    this.faults = faults;
    this.thorough = thorough;
  }

  @Nullable Value read(Value wrapped, Type wanted, Mode how) {
    if (!(wanted instanceof Type.Named named)) {
      return refuse(wrapped, wanted);
    }
    TypeDef def = named.def();
    if (def.equals(Types.OPTION)) {
      return readOption(wrapped, named.argument(0), how);
    }
    Value value = Some.unwrap(wrapped);
    if (def.isRecord()) {
      return readRecord(value, named, how);
    } else if (def.form() == TypeDef.Form.UNION) {
      return readUnion(value, named, how);
    } else if (def.equals(Types.DATA.def())) {
      return ScalarReader.isData(value) ? value : refuse(value, wanted);
    } else if (named.arguments().isEmpty()) {
      return readLeaf(value, named, how);
    } else if (Types.element(named) != null) {
      return readElements(value, named, how);
    } else if (def.descendsFrom(Types.MAP)) {
      return readMap(value, named, how);
    } else if (def.equals(Types.RESULT) && value instanceof ResultValue result) {
      Type side = named.argument(result.ok() ? 0 : 1);
      return read(result.content(), side, Mode.EXACT) == null ? null : value;
    }
    return refuse(value, wanted);
  }

  private @Nullable Value readLeaf(Value value, Type.Named as, Mode how) {
    Value leaf =
        how == Mode.FIELD ? ScalarReader.convert(value, as) : ScalarReader.exactly(value, as);
    return leaf != null ? leaf : refuse(value, as);
  }

  private @Nullable Value readOption(Value value, Type content, Mode how) {
    if (Some.isAbsent(value) || (how == Mode.FIELD && ScalarReader.isEmptyCell(value, content))) {
      return Empty.NONE;
    }
    Value read = read(value, content, how);
    return read == null ? null : new Some(read);
  }

  private @Nullable Value readUnion(Value value, Type.Named union, Mode how) {
    // A member that the value is already wins over one that it could be converted to.
    for (Mode attempt : how == Mode.EXACT ? List.of(how) : List.of(Mode.EXACT, how)) {
      for (Type member : union.def().members()) {
        Value found = attempt(value, union.specialize(member), attempt);
        if (found != null) {
          return found;
        }
      }
    }
    return refuse(value, union);
  }

  /** A read that leaves no fault behind if it fails. */
  private @Nullable Value attempt(Value value, Type as, Mode how) {
    boolean wasThorough = thorough;
    int before = faults.size();
    thorough = false;
    Value read = read(value, as, how);
    thorough = wasThorough;
    if (read == null && faults.size() > before) {
      faults.subList(before, faults.size()).clear();
    }
    return read;
  }

  private @Nullable Value readElements(Value value, Type.Named as, Mode how) {
    boolean fits =
        value instanceof SetValue
            ? Types.SET.descendsFrom(as.def())
            : Data.isList(value) && (how == Mode.FIELD || !as.is(Types.SET));
    if (!fits) {
      return refuse(value, as);
    }
    List<Value> items = ((Elements) value).toList();
    List<Value> read = new ArrayList<>(items.size());
    for (int i = 0; i < items.size(); i++) {
      Guard.poll();
      int before = faults.size();
      Value item = read(items.get(i), as.argument(0), how);
      for (int found = before; found < faults.size(); found++) {
        faults.get(found).under(Integer.toString(i));
      }
      if (item != null) {
        read.add(item);
      } else if (!thorough) {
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

  private @Nullable Value readMap(Value value, Type.Named as, Mode how) {
    Mapping.Flavor flavor = MapValue.flavorOf(as.def());
    if (!(value instanceof Mapping map)
        || (how == Mode.EXACT && map.flavor().compareTo(flavor) < 0)) {
      return refuse(value, as);
    }
    Mapping.Flavor kept = how == Mode.EXACT ? map.flavor() : flavor;
    Map<Key, Value> read = MapValue.newEntries(kept);
    map.forEach(
        (key, item) -> {
          int before = faults.size();
          Value readKey = read(key, as.argument(0), Mode.EXACT);
          Value readItem = read(item, as.argument(1), how);
          for (int found = before; found < faults.size(); found++) {
            faults.get(found).under(Printer.bare(key));
          }
          if (readKey != null && readItem != null) {
            read.put(new Key(readKey), readItem);
          }
        });
    return read.size() == map.size() ? new MapValue(kept, read).marked(map.marks()) : null;
  }

  private @Nullable Value readRecord(Value value, Type.Named as, Mode how) {
    if (value instanceof RecordValue record && record.def().descendsFrom(as.def())) {
      return as.arguments().isEmpty() || fieldsFit(record, as) ? value : refuse(value, as);
    }
    boolean keyed = value instanceof Mapping || value instanceof RecordValue;
    if (how == Mode.EXACT || !keyed || as.def().form() == TypeDef.Form.ABSTRACT) {
      return refuse(value, as);
    }
    RecordValue record = readFields((DataRecord) Data.of(value), as, how);
    return record != null && TypedReader.meetsRules(record, rules, faults) ? record : null;
  }

  private @Nullable RecordValue readFields(DataRecord given, Type.Named as, Mode how) {
    TypeDef def = as.def();
    ColumnMatch columns =
        how == Mode.FIELD && given.isRow() ? ColumnMatch.toFields(given.keys(), def) : null;
    DataRecord data = columns == null ? given : columns.rename(given);
    List<TypeDef.Field> declared = def.fields();
    Value[] fields = new Value[declared.size()];
    boolean whole = true;
    int present = 0;
    for (int i = 0; i < fields.length && (whole || thorough); i++) {
      TypeDef.Field field = declared.get(i);
      Value found = data.get(field.name());
      present += found == null ? 0 : 1;
      int before = faults.size();
      Type wanted = as.specialize(field.type());
      Value read =
          found == null || isBlank(found, wanted)
              ? readBlank(found, def, field, wanted, columns)
              : readField(found, field, wanted);
      for (int fault = before; fault < faults.size(); fault++) {
        faults.get(fault).inField(def, field.name());
      }
      whole &= read != null;
      fields[i] = read == null ? Empty.NONE : read;
    }
    if (def.isOpen() || (data.marks() != null && present == data.size())) {
      return whole ? RecordValue.open(def, fields, data) : null;
    }
    if (present == data.size()) {
      return whole ? RecordValue.of(def, fields) : null;
    }
    if (thorough) {
      for (String key : Keys.sorted(data.keys().names()).names()) {
        if (def.indexOf(key) < 0) {
          faults.add(Fault.undeclared(def, key, data.get(key)));
        }
      }
    }
    return null;
  }

  private static boolean isBlank(Value found, Type as) {
    return found instanceof Empty || ScalarReader.isEmptyCell(found, as);
  }

  private @Nullable Value readField(Value found, TypeDef.Field field, Type as) {
    return field.optional() ? readOption(found, as, Mode.FIELD) : read(found, as, Mode.FIELD);
  }

  /** Reads a field that has no key, or holds a null or an empty cell. */
  private @Nullable Value readBlank(
      @Nullable Value found,
      TypeDef def,
      TypeDef.Field field,
      Type as,
      @Nullable ColumnMatch columns) {
    ColumnMatch lacking = found == null ? columns : null;
    if (lacking != null && !lacking.rivals(field.name()).isEmpty()) {
      return refuseRivals(lacking.rivals(field.name()), as);
    }
    Value fallback = DefaultValue.of(def, field.name());
    if (fallback != null) {
      return fallback;
    }
    Value value = found == null ? Empty.NONE : found;
    if (field.optional() || as.is(Types.OPTION) || !(value instanceof Empty)) {
      return readField(value, field, as);
    }
    if (thorough) {
      String hint =
          lacking == null ? "" : " (the row has the columns " + listed(lacking.columns()) + ")";
      faults.add(Fault.missing(MISSING, as, hint));
    }
    return null;
  }

  private @Nullable Value refuseRivals(List<String> columns, Type as) {
    if (thorough) {
      String reason =
          columns.size() == 1
              ? "another field could be the column " + listed(columns) + " too"
              : "it could be any of the columns " + listed(columns);
      faults.add(Fault.missing(reason, as, ""));
    }
    return null;
  }

  private static String listed(List<String> columns) {
    List<String> shown =
        columns.stream().limit(MOST_LISTED).map(name -> Printer.cut(Printer.quoted(name))).toList();
    int more = columns.size() - shown.size();
    return String.join(", ", shown) + (more == 0 ? "" : " and " + more + " more");
  }

  /** Values do not carry their type arguments, so only their fields can tell. */
  private boolean fieldsFit(RecordValue record, Type.Named as) {
    for (TypeDef.Field field : as.def().fields()) {
      Value held = record.field(record.def().indexOf(field.name()));
      if (field.isGeneric() && attempt(held, as.specialize(field.readType()), Mode.EXACT) == null) {
        return false;
      }
    }
    return true;
  }

  private @Nullable Value refuse(Value value, Type wanted) {
    if (thorough) {
      faults.add(Fault.mistyped(Some.unwrap(value), wanted));
    }
    return null;
  }
}
