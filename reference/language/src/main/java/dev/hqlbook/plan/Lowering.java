package dev.hqlbook.plan;

import dev.hqlbook.tree.Lift;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a plan of as much of a chain as fits one. */
public final class Lowering {
  private final Definitions definitions;
  private final Typed.BuiltinCall read;
  private final List<Typed.BuiltinCall> calls;

  public Lowering(Definitions definitions, List<Typed.BuiltinCall> chain) {
    this.definitions = definitions;
    this.read = chain.get(0);
    this.calls = chain.subList(1, chain.size());
  }

  Lowered lower() {
    String refusal = refusal();
    if (refusal != null) {
      return new Lowered.Refused(refusal);
    }
    Route route = Route.along(calls, Purity.holdsWhatItReads(read), this::hasPureArguments);
    List<Typed.BuiltinCall> rest = calls.subList(route.steps().size(), calls.size());
    Route.Step fold = route.fold();
    if (fold != null) {
      return folding(route, fold, rest);
    }
    Typed.BuiltinCall sink = !rest.isEmpty() && isSink(rest.get(0)) ? rest.get(0) : null;
    if (sink == null && route.stages().isEmpty()) {
      return new Lowered.Refused(
          rest.isEmpty() ? "no step takes the read directly" : PlanText.whyNot(rest.get(0)));
    }
    Plan.Write write = sink == null ? null : write(route, sink);
    return new Plan(read, route, write, null, List.of(), keys(route.steps(), null));
  }

  private Plan.Write write(Route route, Typed.BuiltinCall sink) {
    boolean mayReadTwice =
        route.perElementStages() == route.stages().size() && hasPureArguments(sink);
    return new Plan.Write(sink, mayReadTwice, keys(route.steps(), Set.of()));
  }

  /** Why nothing after this read can be planned, or null. */
  public @Nullable String refusal() {
    String endpoint =
        read.children().get(0).type() instanceof Type.Named named ? named.def().name() : "";
    if (read.lift() != Lift.NONE || Set.of("Channel", "Readable", "").contains(endpoint)) {
      return "the endpoint may be a channel";
    } else if (definitions.overloadsOperators()) {
      return "an impl of an operator's trait may run in any step";
    } else if (definitions.hidesCode()) {
      return "a subtype adds a field that may have effects";
    }
    for (Typed rule : definitions.rules()) {
      if (!Purity.isPure(definitions, rule)) {
        return "a rule of a contract may have effects";
      }
    }
    return null;
  }

  private Plan folding(Route route, Route.Step fold, List<Typed.BuiltinCall> rest) {
    boolean groups = fold.call().builtin().name().equals("group");
    List<Route.Step> after =
        groups || fold.role().sight() == Role.Sight.SELECTS ? untilDerived(rest) : List.of();
    List<Typed.BuiltinCall> afterCalls = after.stream().map(Route.Step::call).toList();
    List<Plan.Aggregate> aggregates =
        groups && !after.isEmpty() ? Aggregates.in(afterCalls, definitions) : null;
    if (aggregates != null) {
      KeyUse use = new KeyUse(definitions);
      Set<String> keys = use.ofFunctions(fold.call());
      for (Plan.Aggregate aggregate : aggregates) {
        keys = KeyUse.union(keys, use.before(aggregate.route().steps(), null));
      }
      return new Plan(read, route, null, aggregates, afterCalls, keys(route.stages(), keys));
    } else if (!groups && !after.isEmpty()) {
      List<Route.Step> all = route.steps();
      all.addAll(after);
      return new Plan(read, route, null, null, afterCalls, keys(all, null));
    }
    return new Plan(read, route, null, null, List.of(), keys(route.steps(), null));
  }

  /** The steps over a list up to the first that gives none of its elements, or else no steps. */
  public List<Route.Step> untilDerived(List<Typed.BuiltinCall> rest) {
    List<Route.Step> steps = new ArrayList<>();
    for (Typed.BuiltinCall call : rest) {
      Role role = Role.of(call);
      if (role == null || !hasPureArguments(call) || Types.isLive(call.type())) {
        break;
      }
      steps.add(new Route.Step(call, role, true));
      if (role.sight() == Role.Sight.DERIVES) {
        return steps;
      } else if (role.sight() != Role.Sight.SELECTS) {
        break;
      }
    }
    return List.of();
  }

  /** The keys to decode for some steps, of whose values {@code wanted} are looked at. */
  private @Nullable Set<String> keys(List<Route.Step> steps, @Nullable Set<String> wanted) {
    Set<String> keys = new KeyUse(definitions).before(steps, wanted);
    Type element = Objects.requireNonNull(Types.element(read.type()));
    return element.equals(Types.DATA) ? keys : KeyUse.toRead(element, keys);
  }

  private boolean hasPureArguments(Typed.BuiltinCall call) {
    return Chains.arguments(call).stream()
        .allMatch(argument -> Purity.onlyReads(definitions, argument));
  }

  static boolean isSink(Typed.BuiltinCall call) {
    return call.builtin().name().equals("sink") && call.lift() == Lift.NONE;
  }
}
