package dev.hqlbook.library.collection;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.CallArguments;
import dev.hqlbook.builtin.StepFunction;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.operator.RankSort;
import dev.hqlbook.value.operator.SortKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The fold of {@code sort} with a key. See {@code book/language/ordering.md}. */
public final class SortByKey implements Fold {
  private final Call call;
  private final Supplier<UnaryOperator<Value>> keepers;
  private final UnaryOperator<Value> keep;
  private final StepFunction by;
  private final SortKeys keys = SortKeys.forSorting();
  private final List<Value> all = new ArrayList<>();
  private final List<Value> ranks = new ArrayList<>();

  /**
   * One pass of a call.
   *
   * @param keepers gives the function from an element to what the result holds in its place, anew
   *     for each pass
   */
  public SortByKey(Call call, Supplier<UnaryOperator<Value>> keepers) {
    this.call = call;
    this.keepers = keepers;
    this.keep = keepers.get();
    this.by = new StepFunction(call, 1);
  }

  @Override
  public boolean accept(Value value) {
    CallArguments.requireRoom(call, all.size());
    ranks.add(by.rank(keys, value));
    return all.add(keep.apply(value));
  }

  @Override
  public Value result() {
    return new ListValue(RankSort.sorted(all, ranks));
  }

  /** Its result is a list in which each key is followed by what is kept. */
  @Override
  public Fold part() {
    StepFunction keyOf = new StepFunction(call, 1);
    UnaryOperator<Value> kept = keepers.get();
    Fold held = Fold.super.part();
    return Fold.of(
        value -> held.accept(keyOf.apply(value)) && held.accept(kept.apply(value)), held::result);
  }

  @Override
  public boolean merge(Value part) {
    List<Value> entries = ((ListValue) part).items();
    for (int i = 0; i < entries.size(); i += 2) {
      CallArguments.requireRoom(call, all.size());
      ranks.add(keys.rank(entries.get(i)));
      all.add(entries.get(i + 1));
    }
    return true;
  }
}
