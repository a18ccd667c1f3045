package dev.hqlbook.value;

import java.util.AbstractSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Values known to differ, such as groups. They are hashed only if one is looked for. */
final class DistinctValues extends AbstractSet<Key> {
  private final List<Key> keys;
  private @Nullable Set<Key> hashed;

  DistinctValues(List<Key> keys) {
    this.keys = keys;
  }

  @Override
  public boolean contains(Object key) {
    if (hashed == null) {
      hashed = new HashSet<>(keys);
    }
    return hashed.contains(key);
  }

  @Override
  public Iterator<Key> iterator() {
    return keys.iterator();
  }

  @Override
  public int size() {
    return keys.size();
  }
}
