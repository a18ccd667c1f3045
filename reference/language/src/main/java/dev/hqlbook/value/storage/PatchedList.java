package dev.hqlbook.value.storage;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A long shared list with a few values of its own at each end. A fold that pops and pushes makes
 * these, because a {@link GrowingList} cannot reuse the slot of a popped value.
 */
final class PatchedList<E> extends AbstractList<E> implements RandomAccess {
  /** A shorter list is as quickly copied. */
  private static final int LONG = 256;

  private final List<E> head;
  private final List<E> body;
  private final List<E> tail;

  /** As in {@link GrowingList}. */
  final boolean plain;

  private PatchedList(List<E> head, List<E> body, List<E> tail, boolean plain) {
    this.head = head;
    this.body = body;
    this.tail = tail;
    this.plain = plain;
  }

  /**
   * The two lists joined, or null if it is time to copy them. The ends are kept to the square root
   * of the body, which balances copying them at each join against copying the body now and then.
   */
  static <E> @Nullable PatchedList<E> concat(List<E> front, List<E> back, boolean plain) {
    boolean appends = front.size() >= back.size();
    List<E> longer = appends ? front : back;
    PatchedList<E> old =
        longer instanceof PatchedList<E> patched
            ? patched
            : new PatchedList<>(List.of(), longer, List.of(), plain);
    long ends = (long) front.size() + back.size() - old.body.size();
    if (old.body.size() < LONG || ends * ends > old.body.size()) {
      return null;
    }
    return appends
        ? new PatchedList<>(old.head, old.body, joined(old.tail, back), plain)
        : new PatchedList<>(joined(front, old.head), old.body, old.tail, plain);
  }

  private static <E> List<E> joined(List<E> front, List<E> back) {
    return Stream.concat(front.stream(), back.stream()).toList();
  }

  @Override
  public E get(int index) {
    int inBody = index - head.size();
    if (inBody < 0) {
      return head.get(index);
    }
    return inBody < body.size() ? body.get(inBody) : tail.get(inBody - body.size());
  }

  @Override
  public List<E> subList(int start, int end) {
    Objects.checkFromToIndex(start, end, size());
    int beforeTail = head.size() + body.size();
    return new PatchedList<>(
        within(head, start, end),
        within(body, start - head.size(), end - head.size()),
        within(tail, start - beforeTail, end - beforeTail),
        plain);
  }

  private static <E> List<E> within(List<E> part, int start, int end) {
    int to = Math.max(0, Math.min(end, part.size()));
    int from = Math.max(0, Math.min(start, to));
    return to - from == part.size() ? part : part.subList(from, to);
  }

  @Override
  public int size() {
    return head.size() + body.size() + tail.size();
  }
}
