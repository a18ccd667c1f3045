package dev.hqlbook.value.operator;

import dev.hqlbook.runtime.Guard;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A stable sort of ranks, in the order of {@link SortKeys#compare}.
 *
 * <p>Comparing millions of keys mostly waits for memory. So each rank is abbreviated to 64 bits
 * that never contradict its order, those are radix sorted, and only ranks that tie there are
 * compared.
 */
public final class RankSort {
  /** Fewer ranks than this are just compared. */
  private static final int FEW = 64;

  private static final long AFTER_ALL = -1L;

  private final List<Value> ranks;
  private final int[] order;

  private RankSort(List<Value> ranks) {
    this.ranks = ranks;
    this.order = new int[ranks.size()];
    Arrays.setAll(order, i -> i);
  }

  /** The elements in the order of their ranks, which are at the same positions. */
  public static List<Value> sorted(List<Value> elements, List<Value> ranks) {
    RankSort sort = new RankSort(ranks);
    sort.sort(0, ranks.size(), -1);
    List<Value> sorted = new ArrayList<>(elements.size());
    for (int position : sort.order) {
      sorted.add(elements.get(position));
    }
    return sorted;
  }

  /** Sorts a range, whose texts have been told apart as far as possible at offset {@code tried}. */
  private void sort(int from, int to, int tried) {
    int offset = to - from < FEW ? tried : sharedPrefix(from, to);
    if (offset <= tried) {
      sortByComparing(from, to);
      return;
    }
    boolean texts = tried >= 0 || ranks.stream().noneMatch(rank -> Order.isNumber(lead(rank)));
    long[] keys = new long[to - from];
    Arrays.setAll(keys, i -> abbreviate(ranks.get(order[from + i]), texts ? offset : -1));
    radixSort(keys, from);
    for (int start = 0, end = 1; start < keys.length; start = end++) {
      while (end < keys.length && keys[end] == keys[start]) {
        end++;
      }
      if (texts) {
        sort(from + start, from + end, offset);
      } else {
        sortByComparing(from + start, from + end);
      }
    }
  }

  /** How many characters all the texts of a range start with alike. */
  private int sharedPrefix(int from, int to) {
    if (!(lead(ranks.get(order[from])) instanceof StringValue first)) {
      return 0;
    }
    int shared = first.value().length();
    for (int i = from + 1; i < to && shared > 0; i++) {
      String text = lead(ranks.get(order[i])) instanceof StringValue next ? next.value() : "";
      int same = 0;
      int most = Math.min(shared, text.length());
      while (same < most && text.charAt(same) == first.value().charAt(same)) {
        same++;
      }
      shared = same;
    }
    return shared;
  }

  /** The part of a rank that is compared first. */
  private static Value lead(Value rank) {
    if (rank instanceof Descending reversed) {
      return lead(reversed.key());
    }
    return rank instanceof ListValue list && !list.items().isEmpty()
        ? lead(list.items().get(0))
        : rank;
  }

  /**
   * An unsigned number, from a text's characters at {@code offset}, or among numbers if it is -1.
   */
  private static long abbreviate(Value rank, int offset) {
    if (rank instanceof StringValue text) {
      return offset >= 0 ? ofText(text.value(), offset) : text.value().isEmpty() ? 0 : AFTER_ALL;
    } else if (Order.isNumber(rank)) {
      // Adding zero turns -0.0 into 0.0.
      long bits = Double.doubleToLongBits(Order.nearest(rank) + 0.0);
      return bits < 0 ? ~bits : bits ^ Long.MIN_VALUE;
    } else if (rank instanceof Descending reversed) {
      return ~abbreviate(reversed.key(), offset);
    } else if (rank instanceof ListValue list) {
      return list.items().isEmpty() ? 0 : abbreviate(list.items().get(0), offset);
    }
    return Some.isAbsent(rank) ? 0 : AFTER_ALL;
  }

  /** A byte for each of eight characters. One that needs more ends the abbreviation. */
  private static long ofText(String text, int offset) {
    long bits = 0;
    boolean wide = false;
    for (int i = offset; i < offset + Long.BYTES; i++) {
      int c = i < text.length() ? text.charAt(i) : 0;
      wide |= c >= 0xFF;
      bits = bits << Byte.SIZE | (wide ? 0xFF : c);
    }
    return bits;
  }

  /** Sorts the keys, and with them the part of the order that starts at {@code from}. */
  private void radixSort(long[] keys, int from) {
    long varying = 0;
    for (long key : keys) {
      varying |= key ^ keys[0];
    }
    long[] movedKeys = new long[keys.length];
    int[] moved = new int[keys.length];
    for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
      if (digit(varying, shift) == 0) {
        continue;
      }
      Guard.poll();
      int[] starts = new int[0x101];
      for (long key : keys) {
        starts[digit(key, shift) + 1]++;
      }
      for (int i = 1; i < starts.length; i++) {
        starts[i] += starts[i - 1];
      }
      for (int i = 0; i < keys.length; i++) {
        int place = starts[digit(keys[i], shift)]++;
        movedKeys[place] = keys[i];
        moved[place] = order[from + i];
      }
      System.arraycopy(movedKeys, 0, keys, 0, keys.length);
      System.arraycopy(moved, 0, order, from, keys.length);
    }
  }

  private static int digit(long key, int shift) {
    return (int) (key >>> shift) & 0xFF;
  }

  private void sortByComparing(int from, int to) {
    if (to - from < 2) {
      return;
    }
    record Placed(Value rank, int position) {}
    List<Placed> tied = new ArrayList<>(to - from);
    for (int i = from; i < to; i++) {
      tied.add(new Placed(ranks.get(order[i]), order[i]));
    }
    Order.sort(
        tied,
        (a, b) -> {
          Guard.poll();
          return SortKeys.compare(a.rank, b.rank);
        });
    for (int i = from; i < to; i++) {
      order[i] = tied.get(i - from).position;
    }
  }
}
