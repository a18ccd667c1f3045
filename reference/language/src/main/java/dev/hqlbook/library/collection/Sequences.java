package dev.hqlbook.library.collection;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.host.Limits;
import dev.hqlbook.stream.Concatenation;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.stream.Stage;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Value;
import java.util.AbstractList;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** Built-ins that make and concatenate sequences. See {@code book/language/collections.md}. */
public final class Sequences {
  private Sequences() {}

  public static Family family() {
    Family family = new Family("Sequences");
    family.stage(
        "List<T>(values: Seq<T>): List<T>",
        "The elements of a sequence, computed once and held.",
        call -> Stage.UNCHANGED);
    family.function(
        "range(start: Int, end: Int, step: Int = 1): List<Int>",
        "The Ints from `start` up to but without `end`, or down to it if the step is negative.",
        Sequences::range);
    family
        .function(
            "concat<T>(values: $<T>, others: $<T>): $<T>",
            "The first sequence or stream, and then the second.",
            call -> Concatenation.of(call.elements(0), call.elements(1)))
        .over("List", "Seq", "Stream");
    family.fold(
        "concat_all<T>(values: Collection<Seq<T>>): List<T>",
        "All the sequences, one after another.",
        call ->
            Reductions.folding(
                ListValue.EMPTY,
                (all, part) ->
                    Concatenation.of((Elements) all, new ListValue(((Elements) part).toList()))));
    family
        .function(
            "merge<T>(values: $<T>, others: $<T>): $<T>",
            "An element of each in turn, and when one ends, the rest of the other.",
            call -> Flow.live(() -> new Alternation(call.elements(0), call.elements(1))))
        .over("Seq", "Stream");
    return family;
  }

  private static Value range(Call call) {
    long start = call.integer(0);
    long end = call.integer(1);
    long step = call.integer(2);
    if (step == 0) {
      throw call.invalid(2, "a range's step cannot be zero");
    }
    if (step > 0 ? start >= end : start <= end) {
      return ListValue.EMPTY;
    }
    // The distance may need all 64 bits, so it is read as unsigned.
    long distance = step > 0 ? end - start : start - end;
    long last = Long.divideUnsigned(distance - 1, step > 0 ? step : -step);
    int most = Limits.DEFAULT.elements();
    if (Long.compareUnsigned(last, most) >= 0) {
      throw call.failure(Kind.LIMIT_EXCEEDED, "a range holds at most " + most + " elements");
    }
    return new ListValue(new Range(start, step, (int) last + 1));
  }

  /** Evenly spaced Ints, computed as they are read. */
  private static final class Range extends AbstractList<Value> implements RandomAccess {
    private final long start;
    private final long step;
    private final int size;

    Range(long start, long step, int size) {
      this.start = start;
      this.step = step;
      this.size = size;
    }

    @Override
    public Value get(int index) {
      return new IntValue(start + Objects.checkIndex(index, size) * step);
    }

    @Override
    public int size() {
      return size;
    }
  }

  /** Takes from two sources in turn. */
  private static final class Alternation implements Cursor {
    private final Deque<Elements> unopened = new ArrayDeque<>();
    private final Deque<Cursor> open = new ArrayDeque<>();

    Alternation(Elements first, Elements second) {
      unopened.add(first);
      unopened.add(second);
    }

    @Override
    public @Nullable Value next() {
      while (!unopened.isEmpty() || !open.isEmpty()) {
        open.add(unopened.isEmpty() ? open.remove() : Flow.of(unopened.remove()).open());
        Value value = open.getLast().next();
        if (value != null) {
          return value;
        }
        open.removeLast().close();
      }
      return null;
    }

    @Override
    public void close() {
      while (!open.isEmpty()) {
        open.remove().close();
      }
    }

    @Override
    public void abandon() {
      open.forEach(Cursor::abandon);
    }
  }
}
