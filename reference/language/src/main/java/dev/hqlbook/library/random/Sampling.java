package dev.hqlbook.library.random;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.CallArguments;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Order;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Picks or reorders elements at random. See {@code book/library/random.md}. */
final class Sampling {
  private Sampling() {}

  static Fold ofSeq(Call call, ChaCha12 random) {
    long count = count(call);
    return reading(call, all -> sample(all, count, random));
  }

  /** Sorts first, so that the sample does not depend on how the set was built. */
  static Fold ofSet(Call call, ChaCha12 random) {
    long count = count(call);
    return CallArguments.gathering(
        call,
        all -> {
          all.sort(Order::compare);
          return sample(all, count, random);
        });
  }

  /** Reservoir sampling, which holds only the sample. */
  static Fold ofStream(Call call, ChaCha12 random) {
    record Kept(long position, Value value) {}
    long count = count(call);
    List<Kept> kept = new ArrayList<>();
    long[] seen = {0};
    return Fold.of(
        value -> {
          long position = seen[0]++;
          if (position < count) {
            CallArguments.requireRoom(call, kept.size());
            return kept.add(new Kept(position, value));
          }
          long slot = random.below(position + 1);
          if (slot < count) {
            kept.set((int) slot, new Kept(position, value));
          }
          return true;
        },
        () -> {
          kept.sort(Comparator.comparingLong(Kept::position));
          return new ListValue(kept.stream().map(Kept::value).toList());
        });
  }

  static Fold shuffle(Call call, ChaCha12 random) {
    return CallArguments.gathering(
        call,
        all -> {
          for (int i = all.size() - 1; i > 0; i--) {
            Collections.swap(all, i, (int) random.below(i + 1L));
          }
          return new ListValue(all);
        });
  }

  static Fold choice(Call call, ChaCha12 random) {
    return reading(
        call,
        all -> all.isEmpty() ? Empty.NONE : new Some(all.get((int) random.below(all.size()))));
  }

  /** Does not copy a list, so that drawing from a long one for each row stays cheap. */
  private static Fold reading(Call call, Function<List<Value>, Value> result) {
    return CallArguments.input(call) instanceof ListValue list
        ? Fold.known(result.apply(list.items()))
        : CallArguments.gathering(call, result);
  }

  private static Value sample(List<Value> all, long count, ChaCha12 random) {
    if (count >= all.size()) {
      return new ListValue(all);
    }
    int[] positions = IntStream.range(0, all.size()).toArray();
    for (int i = 0; i < count; i++) {
      int other = i + (int) random.below(all.size() - i);
      int picked = positions[other];
      positions[other] = positions[i];
      positions[i] = picked;
    }
    return new ListValue(
        Arrays.stream(positions, 0, (int) count).sorted().mapToObj(all::get).toList());
  }

  private static long count(Call call) {
    long count = call.integer(1);
    if (count < 0) {
      throw call.invalid(
          1, "`sample` needs a count of zero or more, and " + count + " is below zero");
    }
    return count;
  }
}
