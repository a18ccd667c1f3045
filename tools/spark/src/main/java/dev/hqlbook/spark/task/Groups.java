package dev.hqlbook.spark.task;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.eval.Code;
import dev.hqlbook.eval.Compiler;
import dev.hqlbook.library.collection.KeyedFold;
import dev.hqlbook.plan.GroupItems;
import dev.hqlbook.plan.Plan;
import dev.hqlbook.plan.RouteCode;
import dev.hqlbook.spark.plan.Placement;
import dev.hqlbook.spark.wire.Totals;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.stream.Receiver;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Key;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One call of {@code group}, on the driver or in a task. */
public final class Groups {
  private final Call call;
  private final @Nullable List<RouteCode.Prepared> aggregates;

  /** {@code aggregates} is null if the items themselves are held. */
  public Groups(Call call, @Nullable List<RouteCode> aggregates, Value[] frame) {
    this.call = call;
    this.aggregates =
        aggregates == null ? null : aggregates.stream().map(one -> one.prepare(frame)).toList();
  }

  public static @Nullable List<RouteCode> compile(
      Compiler compiler, @Nullable List<Plan.Aggregate> aggregates) {
    return aggregates == null
        ? null
        : aggregates.stream().map(one -> new RouteCode(compiler, one.route())).toList();
  }

  /**
   * Adds the code of each aggregate of a plan, under its last call.
   *
   * @param usual compiles that call for a group that this class did not make
   */
  public static void addAggregates(
      Placement.OnSpark plan,
      Map<Typed, Function<Compiler, Code>> codes,
      BiFunction<Compiler, Typed.BuiltinCall, Code> usual) {
    for (List<Plan.Aggregate> aggregates : plan.aggregates()) {
      for (int i = 0; i < aggregates.size(); i++) {
        int index = i;
        Typed items = aggregates.get(i).items();
        Typed.BuiltinCall last = aggregates.get(i).route().last().call();
        codes.put(
            last,
            compiler -> aggregate(compiler.compile(items), index, usual.apply(compiler, last)));
      }
    }
  }

  private static Code aggregate(Code items, int index, Code usual) {
    return frame ->
        ((ListValue) items.run(frame)).items() instanceof Totals totals
            ? totals.get(index)
            : usual.run(frame);
  }

  /** A fold of elements to their groups. */
  public Fold newFold() {
    return new KeyedFold(
        call,
        KeyedFold.by(call),
        this::newItems,
        folds -> {
          List<Value> groups = new ArrayList<>();
          folds.forEach((key, items) -> groups.add(groupOf(key, items)));
          return new ListValue(groups);
        });
  }

  /** A fold of the items of one group. */
  Fold newItems() {
    if (aggregates != null) {
      return new GroupItems(aggregates, false);
    }
    List<Value> all = new ArrayList<>();
    return Fold.of(Receiver.appendingTo(all), () -> new ListValue(all));
  }

  Value groupOf(Key key, Fold items) {
    Value held = items.result();
    if (aggregates == null) {
      return RecordValue.of(Types.GROUP, key.value(), held);
    }
    List<Value> totals = new ArrayList<>();
    for (int i = 0; i < aggregates.size(); i++) {
      totals.add(GroupItems.aggregate(frame -> held, i).run(new Value[0]));
    }
    return RecordValue.of(Types.GROUP, key.value(), new ListValue(new Totals(totals)));
  }
}
