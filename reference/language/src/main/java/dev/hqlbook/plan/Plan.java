package dev.hqlbook.plan;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A read, and the steps after it that run as one pass.
 *
 * @param write what writes the route's values, if it has no fold
 * @param aggregates if the fold is {@code group}, all that is asked of the items of each group;
 *     null if the items are held
 * @param after the steps that take the fold's result, up to the last that sees its elements. They
 *     belong to the plan since their failures would show an element with some keys left out.
 * @param keys the keys of each document that are looked at, or null for all
 */
public record Plan(
    Typed.BuiltinCall read,
    Route route,
    @Nullable Write write,
    @Nullable List<Aggregate> aggregates,
    List<Typed.BuiltinCall> after,
    @Nullable Set<String> keys)
    implements Lowered {

  /**
   * A call of {@code sink}.
   *
   * @param mayReadTwice whether the input may be read once to check it, and again to write
   * @param keysToCheck the keys that the first of those reads needs, or null for all
   */
  record Write(Typed.BuiltinCall sink, boolean mayReadTwice, @Nullable Set<String> keysToCheck) {}

  /** A chain such as {@code g.items | map(f) | sum}, whose input is {@code items}. */
  public record Aggregate(Typed.Field items, Route route) {}

  /** Whether it begins with {@code of_type(List) | emit}, which spreads the arrays of Data. */
  boolean spreads() {
    List<Typed.BuiltinCall> calls = new ArrayList<>();
    for (Route.Step step : route.stages()) {
      if (!step.call().builtin().name().equals("finite")) {
        calls.add(step.call());
      }
    }
    return calls.size() > 1
        && Types.DATA.equals(Types.element(read.type()))
        && calls.get(0).builtin().name().equals("of_type")
        && Types.LIST.of(Types.DATA).equals(Types.element(calls.get(0).type()))
        && calls.get(1).builtin().name().equals("emit");
  }

  /**
   * Whether it ends in {@code sort(key) | map(f)}. The map may then go first, which spares holding
   * the documents, and visiting them again in an order that no cache follows.
   */
  boolean mapsBeforeSorting() {
    Route.Step fold = route.fold();
    return fold != null
        && fold.call().builtin().name().equals("sort")
        && fold.call().children().size() == 2
        && fold.call().children().get(1).type() instanceof Type.Function key
        && key.parameters().size() == 1
        && after.size() == 1
        && after.get(0).builtin().name().equals("map");
  }

  /**
   * Whether its values may be pulled by the step after it in {@code chain}. A whole part is then
   * given at once, and it is not known which value a later failure is for.
   */
  boolean mayBePulled(List<Typed.BuiltinCall> chain) {
    if (write != null || route.fold() != null || route.givesList()) {
      return false;
    }
    for (Typed.BuiltinCall call : chain.subList(1 + route.stages().size(), chain.size())) {
      Builtin step = call.builtin();
      if (!(step.body() instanceof Builtin.Staged || step.name().equals("Table"))) {
        return !(step.body() instanceof Builtin.Folding || step.name().equals("target"));
      }
    }
    return true;
  }

  /** The call whose value the plan gives. */
  Typed.BuiltinCall top() {
    return write != null
        ? write.sink
        : after.isEmpty() ? route.last().call() : after.get(after.size() - 1);
  }
}
