package dev.hqlbook.value;

import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;

/** A set. It takes over {@code members}, which must iterate in first-insertion order. */
public record SetValue(Set<Key> members) implements Elements {
  /** The distinct values, each at its first place. */
  public static SetValue of(Iterable<Value> values) {
    Set<Key> members = new LinkedHashSet<>();
    for (Value value : values) {
      members.add(new Key(value));
    }
    return new SetValue(members);
  }

  @Override
  public Cursor open() {
    Iterator<Key> rest = members.iterator();
    return () -> rest.hasNext() ? rest.next().value() : null;
  }
}
