package dev.hqlbook.library.window;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.CallArguments;
import dev.hqlbook.builtin.ElementPosition;
import dev.hqlbook.builtin.StepFunction;
import dev.hqlbook.library.collection.Sorting;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.FunctionValue;
import dev.hqlbook.value.Key;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.operator.Ordering;
import dev.hqlbook.value.operator.SortKeys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One pass of {@code over}: splits the rows into partitions, sorts each, and calls {@code into} for
 * its rows in that order. See {@code book/language/windows.md}.
 */
final class Over implements Fold {
  private static final int BY = 1;
  private static final int ORDER = 2;
  private static final int INTO = 3;

  /** A row with its place in the input, and what it is ordered by. */
  private record Row(Value value, int position, Value key) {}

  private record Partition(List<Row> rows, SortKeys keys) {}

  private final Call call;
  private final @Nullable StepFunction by;
  private final @Nullable StepFunction orderKey;
  private final Comparator<Row> order;
  private final Map<Key, Partition> partitions = new LinkedHashMap<>();
  private int size;

  /** {@code keyed} says whether {@code order} gives a key, or else compares two rows. */
  Over(Call call, boolean keyed) {
    this.call = call;
    this.by = call.has(BY) ? new StepFunction(call, BY) : null;
    this.orderKey = keyed ? new StepFunction(call, ORDER) : null;
    FunctionValue comparison = call.function(ORDER);
    this.order =
        keyed
            ? (a, b) -> SortKeys.compare(a.key, b.key)
            : (a, b) -> ((Ordering) comparison.call(a.value, b.value)).sign();
  }

  @Override
  public boolean accept(Value value) {
    CallArguments.requireRoom(call, size);
    Partition partition =
        partitions.computeIfAbsent(
            new Key(by == null ? Empty.UNIT : by.apply(value)),
            first -> new Partition(new ArrayList<>(), SortKeys.forSorting()));
    Value key = orderKey == null ? value : orderKey.rank(partition.keys, value);
    return partition.rows.add(new Row(value, size++, key));
  }

  @Override
  public Value result() {
    Value[] results = new Value[size];
    for (Partition partition : partitions.values()) {
      Sorting.sortInPlace(partition.rows, order, call, ORDER);
      fill(results, partition.rows);
    }
    return new ListValue(Arrays.asList(results));
  }

  private void fill(Value[] results, List<Row> sorted) {
    List<Value> values = sorted.stream().map(Row::value).toList();
    ElementPosition position = new ElementPosition(call, 0);
    int rank = 0;
    int denseRank = 0;
    for (int i = 0; i < sorted.size(); i++) {
      Row row = sorted.get(i);
      if (i == 0 || order.compare(sorted.get(i - 1), row) != 0) {
        rank = i + 1;
        denseRank++;
      }
      position.moveTo(row.position + 1);
      Window window = new Window(values, i, rank, denseRank);
      results[row.position] = position.call(call.function(INTO), row.value, window, row.value);
    }
  }
}
