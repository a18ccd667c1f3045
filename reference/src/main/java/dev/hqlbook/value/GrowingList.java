package dev.hqlbook.value;

import dev.hqlbook.host.Guard;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;

/**
 * A list that is cheap to extend at either end: a stretch of an array with room on both sides.
 * Longer lists share the array, each writing only to slots that no list has used yet.
 */
final class GrowingList extends AbstractList<Value> implements RandomAccess {
  private static final int SHORT_ROW = 32;

  private final Value[] slots;
  private final int from;
  private final int to;

  /** Whether each value is known to be plain Data, so that storing the list need not look. */
  private final boolean plain;

  private GrowingList(Value[] slots, int from, int to, boolean plain) {
    this.plain = plain;
    this.slots = slots;
    this.from = from;
    this.to = to;
  }

  /** The values of {@code front}, then those of {@code back}. */
  static List<Value> concat(List<Value> front, List<Value> back) {
    long size = (long) front.size() + back.size();
    Guard.requireElements(size);
    if (front.isEmpty() || back.isEmpty()) {
      return front.isEmpty() ? back : front;
    }
    boolean plain = allPlain(front) && allPlain(back);
    if (front.size() >= back.size()
        && front instanceof GrowingList list
        && list.isFree(list.to, back.size())) {
      return new GrowingList(list.slots, list.from, write(back, list.slots, list.to), plain);
    }
    if (back instanceof GrowingList list && list.isFree(list.from - front.size(), front.size())) {
      write(front, list.slots, list.from - front.size());
      return new GrowingList(list.slots, list.from - front.size(), list.to, plain);
    }
    // Only a list that is extended a second time is patched, or left room.
    boolean again = isExtended(front) || isExtended(back);
    List<Value> patched = again ? PatchedList.concat(front, back, plain) : null;
    if (patched != null) {
      return patched;
    }
    int room = again ? (int) Math.min(size / 2, (Integer.MAX_VALUE - size) / 4) : 0;
    Value[] slots = new Value[(int) size + 2 * room];
    return new GrowingList(slots, room, write(back, slots, write(front, slots, room)), plain);
  }

  /** Whether the values are known, with no look at them, to be plain Data. */
  static boolean isPlain(List<Value> values) {
    return values instanceof GrowingList list
        ? list.plain
        : values instanceof PatchedList patched && patched.plain;
  }

  private static boolean isExtended(List<Value> values) {
    return values instanceof GrowingList || values instanceof PatchedList;
  }

  private static boolean allPlain(List<Value> values) {
    return isExtended(values) ? isPlain(values) : values.stream().allMatch(GrowingList::isPlainRow);
  }

  /** Looks into a short list too, so that a stored list of pairs still grows in constant time. */
  private static boolean isPlainRow(Value value) {
    return Data.isPlainAtAGlance(value)
        || (value instanceof ListValue row
            && row.items().size() <= SHORT_ROW
            && row.items().stream().allMatch(Data::isPlainAtAGlance));
  }

  /** The used slots are one stretch, so a run beside this list is free if its two ends are. */
  private boolean isFree(int start, int count) {
    return start >= 0
        && count <= slots.length - start
        && slots[start] == null
        && slots[start + count - 1] == null;
  }

  private static int write(List<Value> values, Value[] slots, int start) {
    int next = start;
    for (Value value : values) {
      slots[next++] = value;
    }
    return next;
  }

  @Override
  public Value get(int index) {
    return slots[from + Objects.checkIndex(index, size())];
  }

  @Override
  public List<Value> subList(int start, int end) {
    Objects.checkFromToIndex(start, end, size());
    return new GrowingList(slots, from + start, from + end, plain);
  }

  @Override
  public int size() {
    return to - from;
  }
}
