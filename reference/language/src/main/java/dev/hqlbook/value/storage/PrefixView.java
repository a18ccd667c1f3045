package dev.hqlbook.value.storage;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;

/**
 * The first elements of a list, without a copy. Unlike a {@code subList} it tells which list that
 * is, so that work done on a shorter prefix can be continued.
 */
public final class PrefixView<T> extends AbstractList<T> implements RandomAccess {
  private final List<T> whole;
  private final int size;

  public PrefixView(List<T> whole, int size) {
    this.whole = whole;
    this.size = size;
  }

  /** Whether {@code other} is a view of the same list, and no longer than this one. */
  @SuppressWarnings("ReferenceEquality") // Comparing the elements would cost what this saves.
  public boolean continues(PrefixView<T> other) {
    return whole == other.whole && size >= other.size;
  }

  @Override
  public T get(int index) {
    return whole.get(Objects.checkIndex(index, size));
  }

  @Override
  public int size() {
    return size;
  }
}
