package dev.hqlbook.value;

import dev.hqlbook.runtime.Guard;
import dev.hqlbook.value.EqualityIndex.Footprint;
import dev.hqlbook.value.storage.EditCost;
import dev.hqlbook.value.storage.LazyHashSet;
import dev.hqlbook.value.storage.LinkedEntries;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A set, which keeps its members in insertion order. See {@code book/language/collections.md}. */
public final class SetValue implements Elements {
  private final Set<Key> members;

  // Both are made when `contains` first needs them.
  private @Nullable Footprint footprint;
  private @Nullable EqualityIndex index;

  /** Takes ownership of {@code members}, which must iterate in first-insertion order. */
  public SetValue(Set<Key> members) {
    this.members = members;
  }

  public Set<Key> members() {
    return members;
  }

  /** Whether a member is {@code ==} to the value. */
  public boolean contains(Value value) {
    if (members.contains(new Key(value))) {
      return true;
    }
    if (Some.unwrap(value) instanceof StringValue text) {
      return text.isCell()
          && Cells.meanings(text).stream()
              .anyMatch(one -> members.contains(new Key(one)) && Equality.equal(text, one));
    }
    if (!footprint().meets(Footprint.of(value))) {
      return false;
    }
    if (index == null) {
      index = new EqualityIndex(toList());
    }
    return !index.positionsOf(value).isEmpty();
  }

  private Footprint footprint() {
    if (footprint == null) {
      footprint =
          members.stream()
              .map(member -> Footprint.of(member.value()))
              .reduce(Footprint.NONE, Footprint::plus);
    }
    return footprint;
  }

  /** The distinct values, each at its first place. */
  public static SetValue of(Iterable<Value> values) {
    Set<Key> members = new LinkedHashSet<>();
    for (Value value : values) {
      Guard.poll();
      members.add(new Key(value));
    }
    return new SetValue(members);
  }

  /** Takes ownership of {@code members}, no two of which may be equal. */
  public static SetValue ofDistinct(List<Key> members) {
    return new SetValue(new LazyHashSet<>(members));
  }

  /** This set's members, then the other's new ones. Adding a few to many copies little. */
  public SetValue union(SetValue other) {
    Set<Key> all;
    if (EditCost.areFew(other.members.size(), members.size())) {
      LinkedEntries<Key, Value> entries = entries();
      for (Key key : other.members) {
        entries = entries.plus(key, Empty.UNIT);
      }
      all = entries.keySet();
    } else if (EditCost.areFew(members.size(), other.members.size())) {
      LinkedEntries<Key, Value> entries = other.entries();
      List<Key> front = new ArrayList<>(members);
      for (int i = front.size() - 1; i >= 0; i--) {
        entries = entries.plusFirst(front.get(i), Empty.UNIT);
      }
      all = entries.keySet();
    } else {
      all = new LinkedHashSet<>(members);
      all.addAll(other.members);
    }
    Guard.requireElements(all.size());
    SetValue union = new SetValue(all);
    // Keep the footprint, so that a set that is searched as it grows is not scanned at every step.
    if (footprint != null || other.footprint != null) {
      union.footprint = footprint().plus(other.footprint());
    }
    return union;
  }

  /** The members that the other lacks. Taking a few from many copies little. */
  public SetValue difference(SetValue other) {
    if (!EditCost.areFew(other.members.size(), members.size())) {
      return select(other, false);
    }
    LinkedEntries<Key, Value> entries = entries();
    for (Key key : other.members) {
      entries = entries.minus(key);
    }
    SetValue rest = new SetValue(entries.keySet());
    rest.footprint = footprint;
    return rest;
  }

  /** The members that the other has too, in this set's order. */
  public SetValue intersection(SetValue other) {
    return select(other, true);
  }

  private SetValue select(SetValue other, boolean shared) {
    List<Key> kept = new ArrayList<>();
    for (Key key : members) {
      Guard.poll();
      if (other.members.contains(key) == shared) {
        kept.add(key);
      }
    }
    return ofDistinct(kept);
  }

  @SuppressWarnings("unchecked") // Every LinkedEntries of keys holds values.
  private LinkedEntries<Key, Value> entries() {
    if (members instanceof LinkedEntries.Members<Key, ?> linked) {
      return (LinkedEntries<Key, Value>) linked.entries();
    }
    LinkedEntries<Key, Value> entries = LinkedEntries.empty();
    for (Key key : members) {
      entries = entries.plus(key, Empty.UNIT);
    }
    return entries;
  }

  /** The members in order, without copying them. */
  public Iterator<Value> iterator() {
    Iterator<Key> rest = members.iterator();
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return rest.hasNext();
      }

      @Override
      public Value next() {
        return rest.next().value();
      }
    };
  }

  @Override
  public List<Value> toList() {
    List<Value> all = new ArrayList<>(members.size());
    iterator().forEachRemaining(all::add);
    return all;
  }

  @Override
  public ValueKind kind() {
    return ValueKind.SET;
  }
}
