package dev.hqlbook.value.storage;

import java.util.AbstractSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A set of elements that are known to be distinct. It hashes them only when one is looked up. */
public final class LazyHashSet<E> extends AbstractSet<E> {
  private final List<E> keys;
  private volatile @Nullable Set<E> hashed;

  public LazyHashSet(List<E> keys) {
    this.keys = keys;
  }

  @Override
  public boolean contains(Object key) {
    Set<E> known = hashed;
    if (known == null) {
      known = new HashSet<>(keys);
      hashed = known;
    }
    return known.contains(key);
  }

  @Override
  public Iterator<E> iterator() {
    return keys.iterator();
  }

  @Override
  public int size() {
    return keys.size();
  }
}
