package dev.hqlbook.value;

import dev.hqlbook.runtime.Guard;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.storage.EditCost;
import dev.hqlbook.value.storage.Keys;
import dev.hqlbook.value.storage.LinkedEntries;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.pcollections.PMap;
import org.pcollections.TreePMap;

/**
 * A map. It is built as a plain Java map, and converted to a persistent one when it is first
 * edited. See {@code book/language/collections.md}.
 */
public final class MapValue implements Mapping {
  private static final int FEW_KEYS = 8;

  private static final Comparator<Key> BY_ORDER = MapValue::compareKeys;

  private final Flavor flavor;
  private final Keys.Layout layout;
  private final @Nullable CollectionMarks marks;
  private Map<Key, Value> entries;

  /**
   * Takes ownership of {@code entries}, which must come from {@link #newEntries} for this flavor.
   */
  public MapValue(Flavor flavor, Map<Key, Value> entries) {
    this(flavor, Keys.Layout.SORTED, null, entries);
  }

  private MapValue(
      Flavor flavor, Keys.Layout layout, @Nullable CollectionMarks marks, Map<Key, Value> entries) {
    this.flavor = flavor;
    this.layout = layout;
    this.marks = marks;
    this.entries = entries;
  }

  /** An empty Java map that keeps keys in the order of this flavor. */
  public static Map<Key, Value> newEntries(Flavor flavor) {
    return sorts(flavor) ? new TreeMap<>(BY_ORDER) : new LinkedHashMap<>();
  }

  /** The flavor that values of a map type have. */
  public static Flavor flavorOf(TypeDef map) {
    if (map.equals(Types.SORTED_MAP)) {
      return Flavor.SORTED_MAP;
    }
    return map.equals(Types.ORDERED_MAP) ? Flavor.ORDERED_MAP : Flavor.MAP;
  }

  public static MapValue copyOf(Flavor flavor, Mapping original) {
    Map<Key, Value> entries = newEntries(flavor);
    original.forEachAsGiven((key, value) -> entries.put(new Key(key), value));
    return new MapValue(flavor, original.layout(), original.marks(), entries);
  }

  @Override
  public MapValue fixedAsGiven(UnaryOperator<Value> inner) {
    Map<Key, Value> changed = newEntries(flavor);
    entries.forEach((key, value) -> changed.put(key, inner.apply(value)));
    return new MapValue(flavor, layout.asFixed(), marks, changed);
  }

  @Override
  public Keys.Layout layout() {
    return layout;
  }

  @Override
  public @Nullable CollectionMarks marks() {
    return marks;
  }

  @Override
  public MapValue marked(@Nullable CollectionMarks others) {
    return new MapValue(flavor, layout, others, entries);
  }

  @Override
  public Flavor flavor() {
    return flavor;
  }

  @Override
  public int size() {
    return entries.size();
  }

  @Override
  public @Nullable Value get(Value key) {
    return entries.get(new Key(key));
  }

  @Override
  public void forEach(BiConsumer<Value, Value> action) {
    if (flavor == Flavor.DATA && !isFixed()) {
      List<Map.Entry<Key, Value>> sorted = new ArrayList<>(entries.entrySet());
      sorted.sort(Map.Entry.comparingByKey(BY_ORDER));
      sorted.forEach(entry -> action.accept(entry.getKey().value(), entry.getValue()));
    } else {
      forEachAsGiven(action);
    }
  }

  @Override
  public void forEachAsGiven(BiConsumer<Value, Value> action) {
    entries.forEach((key, value) -> action.accept(key.value(), value));
  }

  @Override
  public MapValue with(Value key, Value value) {
    Key added = new Key(key);
    return edited(sorts(flavor) ? tree().plus(added, value) : linked().plus(added, value));
  }

  @Override
  public MapValue without(Value key) {
    Key removed = new Key(key);
    return edited(sorts(flavor) ? tree().minus(removed) : linked().minus(removed));
  }

  private MapValue edited(Map<Key, Value> changed) {
    return new MapValue(flavor, layout, marks, changed);
  }

  /** The entries of both, in the left one's flavor; the right one's values win. */
  public static Mapping merge(Mapping first, Mapping second) {
    Mapping left = editable(first);
    Mapping right = EditCost.areFew(left.size(), second.size()) ? editable(second) : second;
    Mapping merged;
    // A record that is edited stays a record, which shares its keys with those edited alike.
    boolean staysRecord = left instanceof DataRecord && right.size() <= FEW_KEYS;
    if (staysRecord || EditCost.areFew(right.size(), left.size())) {
      Mapping[] edited = {left};
      right.forEachAsGiven((key, value) -> edited[0] = edited[0].with(key, value));
      merged = edited[0];
    } else if (EditCost.areFew(left.size(), right.size())
        && right instanceof MapValue large
        && large.flavor == left.flavor()
        && large.layout.equals(left.layout())) {
      merged = large.after(left);
    } else {
      MapValue copy = copyOf(left.flavor(), left);
      right.forEachAsGiven((key, value) -> copy.entries.put(new Key(key), value));
      merged = copy;
    }
    Guard.requireElements(merged.size());
    CollectionMarks both = CollectionMarks.merge(first.marks(), second.marks());
    return both == null ? merged : merged.marked(both);
  }

  private static Mapping editable(Mapping mapping) {
    return mapping instanceof DataRecord record ? record.editable() : mapping;
  }

  /** The keys as a set, which shares this map's table unless that is sorted. */
  public SetValue keySet() {
    return sorts(flavor)
        ? SetValue.ofDistinct(new ArrayList<>(entries.keySet()))
        : new SetValue(entries.keySet());
  }

  /** This map with the keys of {@code front} first. Its own values win. */
  private MapValue after(Mapping front) {
    List<Map.Entry<Key, Value>> reversed = new ArrayList<>();
    front.forEachAsGiven((key, value) -> reversed.add(Map.entry(new Key(key), value)));
    Collections.reverse(reversed);
    MapValue all = this;
    for (Map.Entry<Key, Value> entry : reversed) {
      Key key = entry.getKey();
      Value value = entries.getOrDefault(key, entry.getValue());
      all =
          sorts(flavor) ? all.with(key.value(), value) : edited(all.linked().plusFirst(key, value));
    }
    return all;
  }

  private PMap<Key, Value> tree() {
    PMap<Key, Value> tree =
        entries instanceof PMap<Key, Value> already ? already : TreePMap.from(BY_ORDER, entries);
    entries = tree;
    return tree;
  }

  private LinkedEntries<Key, Value> linked() {
    LinkedEntries<Key, Value> linked = LinkedEntries.of(entries);
    entries = linked;
    return linked;
  }

  /** Orders keys by kind first, because a key that is looked up may be of any kind. */
  private static int compareKeys(Key a, Key b) {
    int kinds = Integer.compare(kind(a), kind(b));
    return kinds != 0 ? kinds : Order.compare(a.value(), b.value());
  }

  private static int kind(Key key) {
    Value value = Some.unwrap(key.value());
    return value instanceof StringValue ? 0 : Order.isNumber(value) ? 1 : 2;
  }

  private static boolean sorts(Flavor flavor) {
    return flavor == Flavor.SORTED_MAP;
  }

  /** This map, whose flavor is Data, as a record. It takes constant time. */
  DataRecord asRecord() {
    return DataRecord.partial(Keys.NONE, new Value[0], new RecordView(this)).marked(marks);
  }

  /**
   * Backs a wide record that is being edited. It is copied to an array only when that is needed.
   */
  private static final class RecordView implements DataRecord.Source {
    private final MapValue map;
    private @Nullable DataRecord whole;

    RecordView(MapValue map) {
      this.map = map;
    }

    @Override
    public DataRecord whole() {
      if (whole == null) {
        whole = Data.recordOf(map);
      }
      return whole;
    }

    @Override
    public @Nullable Value get(String key) {
      return whole != null ? whole.get(key) : map.get(new StringValue(key));
    }

    @Override
    public Mapping entries() {
      return map;
    }

    @Override
    public boolean mayHoldCells() {
      return true;
    }
  }
}
