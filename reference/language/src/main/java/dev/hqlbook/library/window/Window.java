package dev.hqlbook.library.window;

import dev.hqlbook.value.Empty;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Opaque;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.storage.PrefixView;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row's view of its sorted partition. See {@code book/language/windows.md}.
 *
 * @param index the row's place in the partition, from 0
 */
record Window(List<Value> partition, int index, int rank, int denseRank) implements Opaque {
  /** The row that is {@code offset} after this one, as an Option. */
  Value neighbour(long offset) {
    boolean inside = offset >= -index && offset < partition.size() - index;
    return inside ? new Some(partition.get(index + (int) offset)) : Empty.NONE;
  }

  /** The first {@code count} rows. */
  Value prefix(int count) {
    return new ListValue(new PrefixView<>(partition, count));
  }

  /** This row and its neighbours, as far as the partition has them. */
  Value around(long before, long after) {
    int start = index - (int) Math.min(before, index);
    int end = index + 1 + (int) Math.min(after, partition.size() - index - 1L);
    return new ListValue(partition.subList(start, end));
  }

  @Override
  public String show() {
    return "<window: row " + (index + 1) + " of " + partition.size() + ">";
  }

  /** A window equals only itself, so that comparing or hashing one never reads its partition. */
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return index;
  }
}
