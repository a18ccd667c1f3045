package dev.hqlbook.value;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A Data record as decoders and literals make it: shared keys and an array of Data values. */
public final class DataRecord implements Mapping {
  public static final DataRecord EMPTY = new DataRecord(Keys.NONE, new Value[0]);

  /** A record this wide that is being edited becomes a tree, so that an edit copies little. */
  private static final int WIDE = 64;

  /** A tree forgets which keys are fields of a record type, so such a record stays flat longer. */
  private static final int WIDE_WITH_FIELDS = 1024;

  /** The document that a partly decoded record came from. */
  public interface Source {
    /** Whether the document may have this key although the record lacks it so far. */
    default boolean mayHold(String key) {
      return true;
    }

    /** The record with all its keys. It never fails: the document has been checked. */
    DataRecord whole();
  }

  /** A wide record in the form that is cheap to edit, laid flat only when that is needed. */
  private record Tree(MapValue entries) implements Source {
    @Override
    public DataRecord whole() {
      return Data.recordOf(entries);
    }
  }

  // While `source` is set, these hold only some entries. Nothing outside can tell.
  private Keys keys;
  private Value[] values;
  private @Nullable Source source;

  private final @Nullable Marks marks;

  /** Takes over {@code values}, which are in the order of {@code keys}. */
  public DataRecord(Keys keys, Value[] values) {
    this(keys, values, null);
  }

  private DataRecord(Keys keys, Value[] values, @Nullable Marks marks) {
    this.keys = keys;
    this.values = values;
    this.marks = marks;
  }

  /** A record of which some entries are given, and the others are fetched on first need. */
  public static DataRecord partial(Keys keys, Value[] values, Source source) {
    DataRecord record = new DataRecord(keys, values);
    record.source = source;
    return record;
  }

  /** The record of a map whose flavor is Data. It takes constant time. */
  static DataRecord over(MapValue entries) {
    return partial(Keys.NONE, EMPTY.values, new Tree(entries)).marked(entries.marks());
  }

  /** The entries in the form that is cheap to edit. */
  MapValue editable() {
    return source instanceof Tree tree ? tree.entries : MapValue.copyOf(Flavor.DATA, this);
  }

  /** The record of these entries, keys sorted. It remembers the order in which they are given. */
  public static DataRecord of(Map<String, Value> entries) {
    return of(Keys.sorted(entries.keySet()), entries);
  }

  static DataRecord of(Keys keys, Map<String, Value> entries) {
    Value[] values = new Value[keys.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = entries.getOrDefault(keys.name(i), Empty.NULL);
    }
    return new DataRecord(keys, values);
  }

  public Keys keys() {
    complete();
    return keys;
  }

  public Value value(int index) {
    complete();
    return values[index];
  }

  /** The value of {@code key}, or null. */
  public @Nullable Value get(String key) {
    int index = keys.indexOf(key);
    if (index < 0 && source != null && source.mayHold(key)) {
      if (source instanceof Tree tree) {
        return tree.entries.get(new StringValue(key));
      }
      index = keys().indexOf(key);
    }
    return index < 0 ? null : values[index];
  }

  @Override
  public @Nullable Value get(Value key) {
    return Some.unwrap(key) instanceof StringValue name ? get(name.value()) : null;
  }

  @Override
  public Flavor flavor() {
    return Flavor.DATA;
  }

  @Override
  public int size() {
    if (source instanceof Tree tree) {
      return tree.entries.size();
    }
    complete();
    return values.length;
  }

  @Override
  public void forEach(BiConsumer<Value, Value> action) {
    complete();
    for (int i = 0; i < values.length; i++) {
      action.accept(key(keys.name(i)), values[i]);
    }
  }

  @Override
  public void forEachAsGiven(BiConsumer<Value, Value> action) {
    toMap().forEach((name, value) -> action.accept(key(name), value));
  }

  /** A key takes its mark along, into any map that is made of it. */
  private StringValue key(String name) {
    Mark mark = marks == null ? null : marks.keys().get(name);
    return mark == null ? new StringValue(name) : new StringValue(name, new Mark.OfKey(mark));
  }

  @Override
  public boolean isFixed() {
    return source instanceof Tree tree ? tree.entries.isFixed() : keys.isFixed();
  }

  @Override
  public @Nullable Marks marks() {
    return marks;
  }

  @Override
  public DataRecord marked(@Nullable Marks others) {
    if (others == null && marks == null) {
      return this;
    }
    DataRecord copy = new DataRecord(keys, values, others);
    copy.source = source instanceof Tree tree ? new Tree(tree.entries.marked(others)) : source;
    return copy;
  }

  @Override
  public Mapping with(Value key, Value value) {
    if (isWide()) {
      return editable().with(key, value);
    }
    String name = ((StringValue) key).value();
    int index = keys.indexOf(name);
    if (index < 0) {
      return toggled(name, value);
    }
    Value[] changed = values.clone();
    changed[index] = value;
    return new DataRecord(keys, changed, marks);
  }

  @Override
  public Mapping without(Value key) {
    if (isWide()) {
      return editable().without(key);
    }
    String name = ((StringValue) key).value();
    return keys.indexOf(name) < 0 ? this : toggled(name, Empty.NULL);
  }

  /** Whether this is a table's row, which it is if it holds a cell. It decodes nothing more. */
  boolean isRow() {
    for (Value value : source instanceof Tree ? source.whole().values : values) {
      if (Cells.isCell(value)) {
        return true;
      }
    }
    return false;
  }

  /** Whether an edit goes to a tree. If not, the record is complete after this. */
  boolean isWide() {
    return source instanceof Tree || size() >= (keys().hasFields() ? WIDE_WITH_FIELDS : WIDE);
  }

  /** This record without a key that it has, or with one that it lacks. */
  private DataRecord toggled(String name, Value added) {
    Keys.Derived toggle = keys.toggled(name);
    return new DataRecord(toggle.keys(), valuesFor(toggle, added), marks);
  }

  /** The values under other keys, with {@code added} under each that this record lacks. */
  Value[] valuesFor(Keys.Derived derived, Value added) {
    int[] sources = derived.sources();
    Value[] changed = new Value[sources.length];
    for (int i = 0; i < sources.length; i++) {
      changed[i] = sources[i] < 0 ? added : values[sources[i]];
    }
    return changed;
  }

  /** This record with its keys fixed as they were given, and {@code inner} of each value. */
  DataRecord fixedAsGiven(UnaryOperator<Value> inner) {
    Keys.Derived given = keys().fixedAsGiven();
    Value[] changed = valuesFor(given, Empty.NULL);
    for (int i = 0; i < changed.length; i++) {
      changed[i] = inner.apply(changed[i]);
    }
    return new DataRecord(given.keys(), changed, marks);
  }

  /** The entries as they were given, in a new map that the caller may change. */
  public Map<String, Value> toMap() {
    complete();
    Map<String, Value> entries = new LinkedHashMap<>();
    for (String name : keys.given()) {
      entries.put(name, values[keys.indexOf(name)]);
    }
    return entries;
  }

  /** What can give this record whole later, without holding on to a part of it. */
  Source source() {
    return source != null ? source : () -> this;
  }

  private void complete() {
    if (source != null) {
      DataRecord whole = source.whole();
      keys = whole.keys;
      values = whole.values;
      source = null;
    }
  }
}
