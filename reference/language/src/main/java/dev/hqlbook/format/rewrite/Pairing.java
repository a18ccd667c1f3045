package dev.hqlbook.format.rewrite;

import dev.hqlbook.format.data.JsonString;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Key;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.Scalars;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/**
 * Matches each new document, row or list member to the old one it came from, so that it keeps its
 * spelling and comments through a filter, a sort or an edit ({@code book/io/rewriting.md}). A wrong
 * match changes layout, never a value. It takes linear time. A <em>leaf</em> is a scalar at any
 * depth.
 */
public final class Pairing {
  /** Stands for no partner. */
  public static final int NONE = -1;

  /** Leaves below this depth are not used to recognise a changed value. */
  private static final int DEEPEST_LEAF = 4;

  /** 2^64 over the golden ratio: as a factor, it spreads a small number over all bits. */
  private static final long SPREAD = 0x9E3779B97F4A7C15L;

  private final List<Value> old;
  private final List<Value> now;
  private final BiPredicate<Value, Value> same;
  private final int[] partners;
  private final boolean[] taken;
  private int pairs;

  private Pairing(List<Value> old, List<Value> now, BiPredicate<Value, Value> same) {
    this.old = old;
    this.now = now;
    this.same = same;
    this.partners = new int[now.size()];
    this.taken = new boolean[old.size()];
    Arrays.fill(partners, NONE);
  }

  /**
   * For each new value the index of its old one, or {@link #NONE}. No old one is given twice.
   *
   * @param same whether an old value, given first, is unchanged in a new one
   */
  public static int[] of(List<Value> old, List<Value> now, BiPredicate<Value, Value> same) {
    Pairing pairing = new Pairing(old, now, same);
    if (old.size() == 1 && now.size() == 1) {
      return new int[] {0};
    }
    pairing.pairInPlace();
    if (pairing.hasWork()) {
      pairing.pairMoved();
    }
    if (pairing.hasWork()) {
      pairing.pairChanged();
    }
    return pairing.partners;
  }

  private boolean hasWork() {
    return pairs < Math.min(old.size(), now.size());
  }

  /**
   * Matches unchanged values in the common prefix and suffix or, with equal lengths, at any index.
   */
  private void pairInPlace() {
    int shorter = Math.min(old.size(), now.size());
    int front = 0;
    while (front < shorter && (pairIfSame(front, front) || old.size() == now.size())) {
      front++;
    }
    int back = 1;
    while (front + back <= shorter && pairIfSame(old.size() - back, now.size() - back)) {
      back++;
    }
  }

  /** Matches unchanged values that moved. Equal values keep their old order. */
  private void pairMoved() {
    Map<Long, Deque<Integer>> byHash = new HashMap<>();
    for (int i = 0; i < old.size(); i++) {
      if (!taken[i]) {
        byHash.computeIfAbsent(hash(old.get(i)), hash -> new ArrayDeque<>(1)).add(i);
      }
    }
    for (int i = 0; i < now.size(); i++) {
      Deque<Integer> alike = partners[i] == NONE ? byHash.get(hash(now.get(i))) : null;
      if (alike != null && !alike.isEmpty() && pairIfSame(alike.element(), i)) {
        alike.remove();
      }
    }
  }

  /** Matches a changed value by the leaves unique to one old value, or failing that by position. */
  private void pairChanged() {
    LeafIndex owners = owners();
    for (int i = 0; i < now.size(); i++) {
      int voted = partners[i] == NONE ? vote(now.get(i), owners) : NONE;
      if (voted != NONE) {
        int next = following(i);
        boolean stays = next != NONE && (next == voted || shared(next, i) >= shared(voted, i));
        pair(stays ? next : voted, i);
      }
    }
    for (int i = 0; i < now.size(); i++) {
      if (partners[i] == NONE && following(i) != NONE) {
        pair(following(i), i);
      }
    }
  }

  private LeafIndex owners() {
    int[] free = IntStream.range(0, old.size()).filter(i -> !taken[i]).toArray();
    long[] count = {0};
    for (int owner : free) {
      leaves(old.get(owner), (path, leaf) -> count[0]++);
    }
    LeafIndex owners = new LeafIndex(count[0]);
    for (int owner : free) {
      leaves(old.get(owner), (path, leaf) -> owners.add(hash(path, leaf), owner));
    }
    return owners;
  }

  /** The free old value that owns most of this one's leaves. */
  private int vote(Value value, LeafIndex owners) {
    Map<Integer, Integer> votes = new HashMap<>();
    int[] best = {NONE};
    leaves(
        value,
        (path, leaf) -> {
          int owner = owners.of(hash(path, leaf));
          if (owner != NONE
              && !taken[owner]
              && votes.merge(owner, 1, Integer::sum) > votes.getOrDefault(best[0], 0)) {
            best[0] = owner;
          }
        });
    return best[0];
  }

  /** The free old value after the partner of the new value before this one. */
  private int following(int index) {
    int next = index == 0 ? 0 : partners[index - 1] == NONE ? old.size() : partners[index - 1] + 1;
    return next < old.size() && !taken[next] ? next : NONE;
  }

  private int shared(int oldIndex, int newIndex) {
    Set<Long> before = new HashSet<>();
    Set<Long> after = new HashSet<>();
    leaves(old.get(oldIndex), (path, leaf) -> before.add(hash(path, leaf)));
    leaves(now.get(newIndex), (path, leaf) -> after.add(hash(path, leaf)));
    after.retainAll(before);
    return after.size();
  }

  /** Takes a leaf, and a hash of the keys that lead to it. */
  private interface LeafVisitor {
    void visit(int path, Value leaf);
  }

  /** A hash of all leaves, in the order that a list gives them and in any order of keys. */
  private static long hash(Value value) {
    Guard.poll();
    long sum = 0;
    if (value instanceof DataRecord record) {
      for (int i = 0; i < record.size(); i++) {
        // A typed read gives an absent optional field a null, and that is no change.
        if (record.value(i) != Empty.NULL) {
          sum += (2L * record.keys().name(i).hashCode() + 1) * hash(record.value(i));
        }
      }
    } else if (value instanceof ListValue list) {
      for (Value item : list.items()) {
        sum = (sum + 1) * SPREAD + hash(item);
      }
    } else {
      sum = hash(0, value);
    }
    return sum;
  }

  private static long hash(int path, Value leaf) {
    // Hashing decodes a string for good, which would grow every document; a copy is soon gone.
    byte[] bytes = leaf instanceof StringValue text ? JsonString.bytesOf(text) : null;
    Value hashed = bytes == null ? leaf : JsonString.of(bytes);
    // A time, or Bytes, was a string in the old text.
    if (Scalars.isStoredAsString(leaf)) {
      hashed = new StringValue(((Scalar) leaf).text());
    }
    return new Key(hashed).hash() + path * SPREAD;
  }

  private static void leaves(Value value, LeafVisitor each) {
    leaves(value, 0, 0, each);
  }

  private static void leaves(Value value, int path, int depth, LeafVisitor each) {
    Guard.poll();
    if (value instanceof DataRecord record) {
      for (int i = 0; depth < DEEPEST_LEAF && i < record.size(); i++) {
        leaves(record.value(i), 31 * path + record.keys().name(i).hashCode(), depth + 1, each);
      }
    } else if (value instanceof ListValue list) {
      for (int i = 0; depth < DEEPEST_LEAF && i < list.items().size(); i++) {
        leaves(list.items().get(i), 31 * path + 1, depth + 1, each);
      }
    } else {
      each.visit(path, value);
    }
  }

  private boolean pairIfSame(int oldIndex, int newIndex) {
    boolean unchanged = same.test(old.get(oldIndex), now.get(newIndex));
    if (unchanged) {
      pair(oldIndex, newIndex);
    }
    return unchanged;
  }

  private void pair(int oldIndex, int newIndex) {
    partners[newIndex] = oldIndex;
    taken[oldIndex] = true;
    pairs++;
  }
}
