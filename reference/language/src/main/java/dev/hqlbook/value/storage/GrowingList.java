package dev.hqlbook.value.storage;

import dev.hqlbook.runtime.Guard;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Predicate;

/**
 * A list that is cheap to extend at either end: a range of an array with spare slots on both sides.
 * Longer lists share the array, and each writes only to unused slots.
 */
public final class GrowingList<E> extends AbstractList<E> implements RandomAccess {
  private final Object[] slots;
  private final int from;
  private final int to;

  /** Whether each value is known to be plain Data, so that storing the list need not look. */
  private final boolean plain;

  private GrowingList(Object[] slots, int from, int to, boolean plain) {
    this.plain = plain;
    this.slots = slots;
    this.from = from;
    this.to = to;
  }

  /**
   * The values of {@code front}, then those of {@code back}. The result remembers whether all pass
   * {@code isPlain}.
   */
  public static <E> List<E> concat(List<E> front, List<E> back, Predicate<E> isPlain) {
    long size = (long) front.size() + back.size();
    Guard.requireElements(size);
    if (front.isEmpty() || back.isEmpty()) {
      return front.isEmpty() ? back : front;
    }
    boolean plain = allPlain(front, isPlain) && allPlain(back, isPlain);
    if (front.size() >= back.size()
        && front instanceof GrowingList<E> list
        && list.claim(list.to, back)) {
      return new GrowingList<>(list.slots, list.from, list.to + back.size(), plain);
    }
    if (back instanceof GrowingList<E> list && list.claim(list.from - front.size(), front)) {
      return new GrowingList<>(list.slots, list.from - front.size(), list.to, plain);
    }
    // Only a list that is extended a second time is patched, or left room.
    boolean again = isExtended(front) || isExtended(back);
    List<E> patched = again ? PatchedList.concat(front, back, plain) : null;
    if (patched != null) {
      return patched;
    }
    int room = again ? (int) Math.min(size / 2, (Integer.MAX_VALUE - size) / 4) : 0;
    Object[] slots = new Object[(int) size + 2 * room];
    return new GrowingList<>(slots, room, write(back, slots, write(front, slots, room)), plain);
  }

  /** Whether the values are known, with no look at them, to be plain Data. */
  public static <E> boolean isPlain(List<E> values) {
    return values instanceof GrowingList<E> list
        ? list.plain
        : values instanceof PatchedList<E> patched && patched.plain;
  }

  private static <E> boolean isExtended(List<E> values) {
    return values instanceof GrowingList || values instanceof PatchedList;
  }

  private static <E> boolean allPlain(List<E> values, Predicate<E> test) {
    return isExtended(values) ? isPlain(values) : values.stream().allMatch(test);
  }

  /** Whether a range next to this list is unused. Used slots are contiguous, so its ends tell. */
  private boolean isFree(int start, int count) {
    return start >= 0
        && count <= slots.length - start
        && slots[start] == null
        && slots[start + count - 1] == null;
  }

  /** Writes the values there if the slots are free. Two threads may extend one list at once. */
  private boolean claim(int start, List<E> values) {
    synchronized (slots) {
      boolean free = isFree(start, values.size());
      if (free) {
        write(values, slots, start);
      }
      return free;
    }
  }

  private static <E> int write(List<E> values, Object[] slots, int start) {
    int next = start;
    for (E value : values) {
      slots[next++] = value;
    }
    return next;
  }

  @Override
  @SuppressWarnings("unchecked") // Only elements are written to the slots.
  public E get(int index) {
    return (E) slots[from + Objects.checkIndex(index, size())];
  }

  @Override
  public List<E> subList(int start, int end) {
    Objects.checkFromToIndex(start, end, size());
    return new GrowingList<>(slots, from + start, from + end, plain);
  }

  @Override
  public int size() {
    return to - from;
  }
}
