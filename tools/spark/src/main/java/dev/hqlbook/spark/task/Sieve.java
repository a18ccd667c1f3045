package dev.hqlbook.spark.task;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.stream.Receiver;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.operator.SortKeys;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Drops most elements that cannot be in the result of {@code top_k}, {@code min} or the like, and
 * keeps the order of the rest. The fold then gives for those what it would for all.
 */
final class Sieve implements Receiver {
  private static final int BATCH = 1 << 12;

  /** {@code witness} is true of the first key of each kind, which may have no order with others. */
  private record Candidate(Value element, boolean witness) {}

  private final Typed.BuiltinCall typed;
  private final Call call;
  private final boolean givesMany;
  private final UnaryOperator<Value> keyOf;
  private final Receiver next;
  private final SortKeys keys = SortKeys.forExtremes();
  private final List<Candidate> kept = new ArrayList<>();
  private int limit = BATCH;

  Sieve(Typed.BuiltinCall typed, Call call, Receiver next) {
    this.typed = typed;
    this.call = call;
    this.givesMany = typed.builtin().name().equals("top_k");
    this.keyOf = Rank.keyFunction(call, givesMany ? 2 : 1);
    this.next = next;
  }

  @Override
  public boolean accept(Value value) {
    int kinds = keys.kindsMet();
    keys.rank(keyOf.apply(value));
    kept.add(new Candidate(value, keys.kindsMet() > kinds));
    if (kept.size() == limit) {
      sift();
    }
    return true;
  }

  @Override
  public void end() {
    sift();
    kept.forEach(candidate -> next.accept(candidate.element));
  }

  private void sift() {
    Fold fold = Calls.fold(typed, call);
    kept.forEach(candidate -> fold.accept(candidate.element));
    fold.end();
    Value result = fold.result();
    List<Value> best =
        givesMany
            ? ((ListValue) result).items()
            : result instanceof Some some ? List.of(some.content()) : List.of();
    IdentityHashMap<Value, Integer> places = new IdentityHashMap<>();
    best.forEach(element -> places.merge(element, 1, Integer::sum));
    List<Candidate> all = List.copyOf(kept);
    kept.clear();
    for (Candidate candidate : all) {
      int left = places.getOrDefault(candidate.element, 0);
      if (left > 0) {
        places.put(candidate.element, left - 1);
      }
      if (left > 0 || candidate.witness) {
        kept.add(candidate);
      }
    }
    limit = 2 * kept.size() + BATCH;
  }
}
