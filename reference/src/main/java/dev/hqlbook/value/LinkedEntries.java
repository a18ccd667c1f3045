package dev.hqlbook.value;

import dev.hqlbook.host.Guard;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pcollections.PMap;
import org.pcollections.TreePMap;

/** A persistent map in insertion order that, unlike the library's own, also grows at the front. */
final class LinkedEntries extends AbstractMap<Key, Value> {
  static final LinkedEntries EMPTY =
      new LinkedEntries(TreePMap.<Key, Long>empty(), TreePMap.empty());

  /** A tree, since the library's hash map keeps colliding keys in a list. */
  private final PMap<Key, Long> places;

  private final TreePMap<Long, Entry<Key, Value>> byPlace;

  private LinkedEntries(PMap<Key, Long> places, TreePMap<Long, Entry<Key, Value>> byPlace) {
    this.places = places;
    this.byPlace = byPlace;
  }

  static LinkedEntries of(Map<Key, Value> entries) {
    if (entries instanceof LinkedEntries already) {
      return already;
    }
    LinkedEntries copy = EMPTY;
    for (Entry<Key, Value> entry : entries.entrySet()) {
      copy = copy.plus(entry.getKey(), entry.getValue());
    }
    return copy;
  }

  /** With this entry last, or in the key's old place. */
  LinkedEntries plus(Key key, Value value) {
    Long place = places.get(key);
    if (place == null) {
      return placing(key, value, isEmpty() ? 0 : byPlace.lastKey() + 1);
    }
    return placing(entryAt(place).getKey(), value, place);
  }

  /** With this entry first, wherever the key was. */
  LinkedEntries plusFirst(Key key, Value value) {
    return minus(key).placing(key, value, isEmpty() ? 0 : byPlace.firstKey() - 1);
  }

  LinkedEntries minus(Key key) {
    Long place = places.get(key);
    return place == null ? this : new LinkedEntries(places.minus(key), byPlace.minus(place));
  }

  private LinkedEntries placing(Key key, Value value, long place) {
    Guard.poll();
    return new LinkedEntries(places.plus(key, place), byPlace.plus(place, Map.entry(key, value)));
  }

  private Entry<Key, Value> entryAt(long place) {
    return byPlace.floorEntry(place).getValue();
  }

  @Override
  public @Nullable Value get(Object key) {
    Long place = places.get(key);
    return place == null ? null : entryAt(place).getValue();
  }

  @Override
  public boolean containsKey(Object key) {
    return places.containsKey(key);
  }

  @Override
  public Set<Entry<Key, Value>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public Iterator<Entry<Key, Value>> iterator() {
        return byPlace.values().iterator();
      }

      @Override
      public int size() {
        return places.size();
      }
    };
  }

  @Override
  public Members keySet() {
    return new Members();
  }

  /** The keys, as the members of a set that is being edited. */
  final class Members extends AbstractSet<Key> {
    LinkedEntries entries() {
      return LinkedEntries.this;
    }

    @Override
    public boolean contains(Object key) {
      return places.containsKey(key);
    }

    @Override
    public Iterator<Key> iterator() {
      return LinkedEntries.super.keySet().iterator();
    }

    @Override
    public int size() {
      return places.size();
    }
  }
}
