package dev.hqlbook.value.storage;

import dev.hqlbook.runtime.Guard;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pcollections.PMap;
import org.pcollections.TreePMap;

/**
 * A persistent map in insertion order. Unlike the one in PCollections, it can also insert at the
 * front.
 */
public final class LinkedEntries<K extends Comparable<K>, V> extends AbstractMap<K, V> {
  /** A key with its place, and the other keys that tie with it in their order. */
  private record Slot<K>(K key, long place, @Nullable Slot<K> next) {}

  /** A tree, since the library's hash map keeps colliding keys in a list. */
  private final PMap<K, Slot<K>> places;

  private final TreePMap<Long, Entry<K, V>> byPlace;

  private LinkedEntries(PMap<K, Slot<K>> places, TreePMap<Long, Entry<K, V>> byPlace) {
    this.places = places;
    this.byPlace = byPlace;
  }

  public static <K extends Comparable<K>, V> LinkedEntries<K, V> empty() {
    return new LinkedEntries<>(TreePMap.<K, Slot<K>>empty(), TreePMap.empty());
  }

  public static <K extends Comparable<K>, V> LinkedEntries<K, V> of(Map<K, V> entries) {
    if (entries instanceof LinkedEntries<K, V> already) {
      return already;
    }
    LinkedEntries<K, V> copy = empty();
    for (Entry<K, V> entry : entries.entrySet()) {
      copy = copy.plus(entry.getKey(), entry.getValue());
    }
    return copy;
  }

  /** With this entry last, or in the key's old place. */
  public LinkedEntries<K, V> plus(K key, V value) {
    Slot<K> ties = places.get(key);
    Slot<K> slot = find(ties, key);
    if (slot == null) {
      return placing(key, value, isEmpty() ? 0 : byPlace.lastKey() + 1, ties);
    }
    Guard.poll();
    return new LinkedEntries<>(places, byPlace.plus(slot.place, Map.entry(slot.key, value)));
  }

  /** With this entry first, wherever the key was. */
  public LinkedEntries<K, V> plusFirst(K key, V value) {
    LinkedEntries<K, V> rest = minus(key);
    return rest.placing(key, value, isEmpty() ? 0 : byPlace.firstKey() - 1, rest.places.get(key));
  }

  public LinkedEntries<K, V> minus(K key) {
    Slot<K> ties = places.get(key);
    Slot<K> slot = find(ties, key);
    if (slot == null) {
      return this;
    }
    Slot<K> others = null;
    for (Slot<K> each = ties; each != null; each = each.next) {
      others = each.place == slot.place ? others : new Slot<>(each.key, each.place, others);
    }
    return new LinkedEntries<>(
        others == null ? places.minus(key) : places.plus(key, others), byPlace.minus(slot.place));
  }

  private LinkedEntries<K, V> placing(K key, V value, long place, @Nullable Slot<K> ties) {
    Guard.poll();
    return new LinkedEntries<>(
        places.plus(key, new Slot<>(key, place, ties)), byPlace.plus(place, Map.entry(key, value)));
  }

  private static <K> @Nullable Slot<K> find(@Nullable Slot<K> ties, Object key) {
    Slot<K> slot = ties;
    while (slot != null && !key.equals(slot.key)) {
      slot = slot.next;
    }
    return slot;
  }

  private Entry<K, V> entryAt(long place) {
    return byPlace.floorEntry(place).getValue();
  }

  @Override
  public @Nullable V get(Object key) {
    Slot<K> slot = find(places.get(key), key);
    return slot == null ? null : entryAt(slot.place).getValue();
  }

  @Override
  public boolean containsKey(Object key) {
    return find(places.get(key), key) != null;
  }

  @Override
  public Set<Entry<K, V>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public Iterator<Entry<K, V>> iterator() {
        return byPlace.values().iterator();
      }

      @Override
      public int size() {
        return byPlace.size();
      }
    };
  }

  @Override
  public Set<K> keySet() {
    return new Members<>(this);
  }

  private Iterator<K> keys() {
    return super.keySet().iterator();
  }

  /** The keys, as the members of a set that is being edited. */
  public static final class Members<K extends Comparable<K>, V> extends AbstractSet<K> {
    private final LinkedEntries<K, V> entries;

    Members(LinkedEntries<K, V> entries) {
      this.entries = entries;
    }

    public LinkedEntries<K, V> entries() {
      return entries;
    }

    @Override
    public boolean contains(Object key) {
      return entries.containsKey(key);
    }

    @Override
    public Iterator<K> iterator() {
      return entries.keys();
    }

    @Override
    public int size() {
      return entries.byPlace.size();
    }
  }
}
