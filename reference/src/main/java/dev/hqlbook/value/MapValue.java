package dev.hqlbook.value;

import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.pcollections.OrderedPMap;
import org.pcollections.PMap;
import org.pcollections.TreePMap;

/** A map. It is built as a plain Java map, and turns persistent when it is first edited. */
public final class MapValue implements Mapping {
  private static final Comparator<Key> BY_ORDER = (a, b) -> Order.compare(a.value(), b.value());

  private final Flavor flavor;
  private Map<Key, Value> entries;

  /** Takes over {@code entries}, which must come from {@link #newEntries} for this flavor. */
  public MapValue(Flavor flavor, Map<Key, Value> entries) {
    this.flavor = flavor;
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
    original.forEach((key, value) -> entries.put(new Key(key), value));
    return new MapValue(flavor, entries);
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
    entries.forEach((key, value) -> action.accept(key.value(), value));
  }

  @Override
  public MapValue with(Value key, Value value) {
    return new MapValue(flavor, persistent().plus(new Key(key), value));
  }

  @Override
  public MapValue without(Value key) {
    return new MapValue(flavor, persistent().minus(new Key(key)));
  }

  private PMap<Key, Value> persistent() {
    if (entries instanceof PMap<Key, Value> already) {
      return already;
    }
    PMap<Key, Value> copy =
        sorts(flavor) ? TreePMap.from(BY_ORDER, entries) : OrderedPMap.from(entries);
    entries = copy;
    return copy;
  }

  private static boolean sorts(Flavor flavor) {
    return flavor == Flavor.DATA || flavor == Flavor.SORTED_MAP;
  }
}
