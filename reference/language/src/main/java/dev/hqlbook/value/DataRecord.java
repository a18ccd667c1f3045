package dev.hqlbook.value;

import dev.hqlbook.value.storage.Keys;
import dev.hqlbook.value.text.ScalarMark;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An immutable Data record: an array of Data values under {@link Keys} that records of one shape
 * share. See {@code book/language/data.md}.
 */
public final class DataRecord implements Mapping {
  public static final DataRecord EMPTY = new DataRecord(Keys.NONE, new Value[0]);

  /**
   * A record this wide that is being edited becomes a persistent map, so that an edit copies
   * little.
   */
  private static final int WIDE = 64;

  /**
   * Supplies the entries that a {@link #partial} record was not given. It caches what it builds, so
   * the record itself never changes.
   */
  public interface Source {
    /** The record with all its keys. It never fails: the document has been checked. */
    DataRecord whole();

    /** The value of a key that the record was not given, or null. */
    default @Nullable Value get(String key) {
      return whole().get(key);
    }

    /** All the entries, in whichever form is at hand. */
    default Mapping entries() {
      return whole();
    }

    /** Whether an entry that the record was not given may be a CSV cell. */
    default boolean mayHoldCells() {
      return false;
    }
  }

  private final Keys keys;
  private final Value[] values;

  /** Null if {@link #keys} and {@link #values} are all the entries. */
  private final @Nullable Source rest;

  private final @Nullable CollectionMarks marks;

  /** Takes ownership of {@code values}, which are in the order of {@code keys}. */
  public DataRecord(Keys keys, Value[] values) {
    this(keys, values, null, null);
  }

  private DataRecord(
      Keys keys, Value[] values, @Nullable Source rest, @Nullable CollectionMarks marks) {
    this.keys = keys;
    this.values = values;
    this.rest = rest;
    this.marks = marks;
  }

  /** A record of which some entries are given, and the others are fetched on first need. */
  public static DataRecord partial(Keys keys, Value[] values, Source rest) {
    return new DataRecord(keys, values, rest, null);
  }

  /** This record in the form in which an edit is cheapest: a map if it is wide. */
  Mapping editable() {
    if (rest != null && rest.entries() instanceof MapValue map) {
      return map.marked(marks);
    }
    return size() >= WIDE ? MapValue.copyOf(Flavor.DATA, this) : this;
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
    return whole().keys;
  }

  public Value value(int index) {
    return whole().values[index];
  }

  /** The value of {@code key}, or null. */
  public @Nullable Value get(String key) {
    int index = keys.indexOf(key);
    if (index >= 0) {
      return values[index];
    }
    return rest == null ? null : rest.get(key);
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
    return rest == null ? values.length : rest.entries().size();
  }

  @Override
  public void forEach(BiConsumer<Value, Value> action) {
    DataRecord all = whole();
    for (int i = 0; i < all.values.length; i++) {
      action.accept(key(all.keys.name(i)), all.values[i]);
    }
  }

  @Override
  public void forEachAsGiven(BiConsumer<Value, Value> action) {
    toMap().forEach((name, value) -> action.accept(key(name), value));
  }

  /** A key as a string that carries its YAML mark, so that a map built from it keeps the mark. */
  private StringValue key(String name) {
    ScalarMark mark = marks == null ? null : marks.keys().get(name);
    return mark == null ? new StringValue(name) : new StringValue(name, new ScalarMark.OfKey(mark));
  }

  @Override
  public Keys.Layout layout() {
    return rest == null ? keys.layout() : rest.entries().layout();
  }

  @Override
  public @Nullable CollectionMarks marks() {
    return marks;
  }

  @Override
  public DataRecord marked(@Nullable CollectionMarks others) {
    if (others == null && marks == null) {
      return this;
    }
    return new DataRecord(keys, values, rest, others);
  }

  @Override
  public Mapping with(Value key, Value value) {
    if (editable() instanceof MapValue wide) {
      return wide.with(key, value);
    }
    String name = ((StringValue) key).value();
    int index = keys().indexOf(name);
    if (index < 0) {
      return toggled(name, value);
    }
    Value[] changed = whole().values.clone();
    changed[index] = value;
    return new DataRecord(keys(), changed, null, marks);
  }

  @Override
  public Mapping without(Value key) {
    if (editable() instanceof MapValue wide) {
      return wide.without(key);
    }
    String name = ((StringValue) key).value();
    return keys().indexOf(name) < 0 ? this : toggled(name, Empty.NULL);
  }

  /** Whether this is a table's row, which it is if it holds a cell. It decodes nothing more. */
  public boolean isRow() {
    for (Value value : rest != null && rest.mayHoldCells() ? whole().values : values) {
      if (Cells.isCell(value)) {
        return true;
      }
    }
    return false;
  }

  /** This record without a key that it has, or with one that it lacks. */
  private DataRecord toggled(String name, Value added) {
    Keys.Derived toggle = keys().toggled(name);
    return new DataRecord(toggle.keys(), valuesFor(toggle, added), null, marks);
  }

  /** The values under other keys, with {@code added} under each that this record lacks. */
  public Value[] valuesFor(Keys.Derived derived, Value added) {
    Value[] all = whole().values;
    int[] sources = derived.sources();
    Value[] changed = new Value[sources.length];
    for (int i = 0; i < sources.length; i++) {
      changed[i] = sources[i] < 0 ? added : all[sources[i]];
    }
    return changed;
  }

  @Override
  public DataRecord fixedAsGiven(UnaryOperator<Value> inner) {
    Keys.Derived given = keys().fixedAsGiven();
    Value[] changed = valuesFor(given, Empty.NULL);
    for (int i = 0; i < changed.length; i++) {
      changed[i] = inner.apply(changed[i]);
    }
    return new DataRecord(given.keys(), changed, null, marks);
  }

  /** The entries as they were given, in a new map that the caller may change. */
  public Map<String, Value> toMap() {
    Map<String, Value> entries = new LinkedHashMap<>();
    for (String name : keys().given()) {
      entries.put(name, value(keys().indexOf(name)));
    }
    return entries;
  }

  /** A source of the whole record that does not retain the entries decoded so far. */
  Source source() {
    return rest != null ? rest : () -> this;
  }

  private DataRecord whole() {
    return rest == null ? this : rest.whole();
  }
}
