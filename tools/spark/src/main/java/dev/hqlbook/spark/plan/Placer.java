package dev.hqlbook.spark.plan;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.plan.Aggregates;
import dev.hqlbook.plan.Chains;
import dev.hqlbook.plan.Definitions;
import dev.hqlbook.plan.KeyUse;
import dev.hqlbook.plan.Lowering;
import dev.hqlbook.plan.Plan;
import dev.hqlbook.plan.Purity;
import dev.hqlbook.plan.Role;
import dev.hqlbook.plan.Route;
import dev.hqlbook.tree.Lift;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives tasks as much of one chain as they can run. */
public final class Placer {
  private static final Set<String> FILES = Set.of("File", "Folder", "Files");
  private static final Set<String> JOINS =
      Set.of(
          "join", "left_join", "right_join", "full_join", "cross_join", "semi_join", "anti_join");
  private static final Set<String> EXTREMES = Set.of("top_k", "min", "max", "min_by", "max_by");
  private static final int LEFT_KEY = 2;

  private final Definitions definitions;
  private final List<Typed.BuiltinCall> chain;
  private final Lowering lowering;
  private final Map<Variable, TypedStatement.Bind> deferrable;
  private final boolean shufflesJoins;
  private final List<TypedStatement.Bind> deferred = new ArrayList<>();
  private final List<Step> steps = new ArrayList<>();

  /** Whether the interpreter would hold the values of the last step as a list. */
  private boolean held;

  private Placer(
      Definitions definitions,
      List<Typed.BuiltinCall> chain,
      Map<Variable, TypedStatement.Bind> deferrable,
      boolean shufflesJoins) {
    this.definitions = definitions;
    this.chain = chain;
    this.lowering = new Lowering(definitions, chain);
    this.deferrable = deferrable;
    this.shufflesJoins = shufflesJoins;
    this.held = Purity.holdsWhatItReads(chain.get(0));
  }

  /**
   * {@code deferrable} has the bindings that may be evaluated with the chain, and not before it.
   */
  static Placement place(
      Definitions definitions,
      List<Typed.BuiltinCall> chain,
      Map<Variable, TypedStatement.Bind> deferrable) {
    Placement placed = new Placer(definitions, chain, deferrable, true).place();
    // A lazy result is read later than the other side of its join.
    return placed instanceof Placement.OnSpark plan && plan.ending().isLazy()
        ? new Placer(definitions, chain, Map.of(), false).place()
        : placed;
  }

  private Placement place() {
    String refusal = refusal();
    if (refusal != null) {
      return new Placement.OnDriver(chain, refusal);
    }
    takeSteps();
    Route route = Route.along(rest(), held, this::onlyReads);
    if (route.mayStopTheRead()) {
      return new Placement.OnDriver(chain, "a step may end the read early");
    }
    Ending ending = ending(route);
    if (steps.stream().allMatch(step -> step.name().equals("finite")) && ending.calls().isEmpty()) {
      return new Placement.OnDriver(
          chain,
          rest().isEmpty()
              ? "no step takes the read directly"
              : whyNot(definitions, rest().get(0)));
    }
    return new Placement.OnSpark(chain, pipeline(keysFor(ending)), ending, deferred);
  }

  /** Why a call does not run as tasks, though its input does. */
  static String whyNot(Definitions definitions, Typed.BuiltinCall call) {
    String name = "`" + call.builtin().name() + "`";
    if (!Chains.arguments(call).stream().allMatch(one -> Purity.onlyReads(definitions, one))) {
      return "an argument of " + name + " may have effects";
    } else if (!Purity.isPure(definitions, withoutArguments(call))) {
      return name + " has effects";
    }
    return name + " takes its input in order";
  }

  private static Typed withoutArguments(Typed.BuiltinCall call) {
    return new Typed.BuiltinCall(call.builtin(), call.site(), List.of(), call.lift(), false);
  }

  private @Nullable String refusal() {
    List<Typed> operands = chain.get(0).children();
    if (!(operands.get(0).type() instanceof Type.Named named
        && FILES.contains(named.def().name()))) {
      return "it may read something other than whole files";
    } else if (!isRepeatable(definitions, operands.get(0))
        || !arePure(Chains.arguments(chain.get(0)))) {
      return "an argument of the read may have effects";
    }
    return lowering.refusal();
  }

  /** Whether a second evaluation would give the same value and do nothing more. */
  public static boolean isRepeatable(Definitions definitions, Typed typed) {
    if (Purity.isPure(definitions, typed)) {
      return true;
    }
    boolean itself =
        typed instanceof Typed.BuiltinCall call
            ? call.builtin().name().startsWith("env.")
                || Purity.isPure(definitions, withoutArguments(call))
            : typed instanceof Typed.Binary || typed instanceof Typed.Wrap;
    return itself && typed.children().stream().allMatch(one -> isRepeatable(definitions, one));
  }

  private List<Typed.BuiltinCall> rest() {
    return chain.subList(1 + steps.size(), chain.size());
  }

  private void takeSteps() {
    while (!rest().isEmpty()) {
      Typed.BuiltinCall call = rest().get(0);
      Step step = givesSequence(call) ? stepOf(call) : null;
      if (step == null) {
        return;
      }
      steps.add(step);
      held |= call.type().is(Types.LIST) || call.builtin().body() instanceof Builtin.Folding;
    }
  }

  private boolean givesSequence(Typed.BuiltinCall call) {
    Type result = call.type();
    return call.lift() == Lift.NONE
        && (result.is(Types.LIST) || result.is(Types.SEQ) || (!held && result.is(Types.STREAM)));
  }

  private @Nullable Step stepOf(Typed.BuiltinCall call) {
    String name = call.builtin().name();
    if (JOINS.contains(name)) {
      return join(call);
    }
    Role role = Role.of(call);
    if (role == null || !arePure(Chains.arguments(call))) {
      return null;
    }
    Route.Step routed = new Route.Step(call, role, held);
    if (role.perElement()) {
      return new Step(Step.Kind.EACH, routed, null, null);
    }
    return switch (name) {
      case "distinct" -> new Step(Step.Kind.DISTINCT, routed, null, null);
      case "sort" -> comparesPairs(call) ? null : new Step(Step.Kind.SORT, routed, null, null);
      case "group" -> new Step(Step.Kind.GROUP, routed, null, aggregatesAfter(steps.size() + 1));
      default -> null;
    };
  }

  private @Nullable Step join(Typed.BuiltinCall call) {
    List<Typed> children = call.children();
    if (!arePure(children.subList(Step.OTHERS + 1, children.size()))) {
      return null;
    }
    Role role = Role.of(call);
    boolean looksUp = role != null && role.perElement();
    Route.Step routed =
        new Route.Step(
            call,
            role != null && looksUp ? role : new Role(Role.Sight.DERIVES, false, false),
            held);
    Typed others = children.get(Step.OTHERS);
    boolean hasKeys =
        children.size() > LEFT_KEY + 1 && !(children.get(LEFT_KEY) instanceof Typed.Omitted);
    if (shufflesJoins && hasKeys) {
      TypedStatement.Bind bind =
          others instanceof Typed.Read read ? deferrable.get(read.variable()) : null;
      Pipeline other =
          whole(bind == null ? others : bind.value(), new KeyUse(definitions).ofFunctions(call));
      if (other != null) {
        if (bind != null) {
          deferred.add(bind);
        }
        return new Step(Step.Kind.JOIN, routed, other, null);
      }
    }
    return looksUp && Purity.onlyReads(definitions, others)
        ? new Step(Step.Kind.LOOKUP, routed, null, null)
        : null;
  }

  /** The pipeline of an expression, if tasks can run every step of it. */
  private @Nullable Pipeline whole(Typed expression, @Nullable Set<String> wanted) {
    List<Typed.BuiltinCall> calls = Chains.endingIn(expression);
    if (calls.isEmpty() || !Chains.isRead(calls.get(0))) {
      return null;
    }
    Placer other = new Placer(definitions, calls, Map.of(), true);
    if (other.refusal() != null) {
      return null;
    }
    other.takeSteps();
    return other.rest().isEmpty() ? other.pipeline(wanted) : null;
  }

  private Ending ending(Route route) {
    int next = 1 + steps.size() + route.steps().size();
    Route.Step fold = route.fold();
    if (fold != null) {
      List<Plan.Aggregate> aggregates =
          fold.call().builtin().name().equals("group") ? aggregatesAfter(next - 1) : null;
      boolean showsElements = aggregates != null || fold.role().sight() == Role.Sight.SELECTS;
      return new Ending(
          shareOf(route), route, aggregates, showsElements ? untilDerived(next) : List.of(), null);
    } else if (next < chain.size() && isSink(chain.get(next), route.givesList())) {
      return new Ending(shareOf(route), route, null, List.of(), chain.get(next));
    }
    Route taken = route.givesList() ? route : new Route(List.of(), null, false);
    return new Ending(shareOf(taken), taken, null, List.of(), null);
  }

  /** The endpoint for a lazy input is looked at before the tasks run, and again if they give up. */
  private boolean isSink(Typed.BuiltinCall call, boolean afterList) {
    return call.builtin().name().equals("sink")
        && call.lift() == Lift.NONE
        && (afterList
            || Chains.arguments(call).stream().allMatch(one -> isRepeatable(definitions, one)));
  }

  private Ending.Share shareOf(Route route) {
    if (route.steps().isEmpty()) {
      return Ending.Share.NONE;
    }
    Route.Step first = route.steps().get(0);
    String name = first.call().builtin().name();
    if (!arePure(Chains.arguments(first.call()))) {
      return Ending.Share.NONE;
    } else if (name.equals("take")) {
      return Ending.Share.LIMIT;
    } else if (EXTREMES.contains(name) && !comparesPairs(first.call())) {
      return Ending.Share.SIEVE;
    }
    return route.stages().isEmpty() && !first.role().mayStop() && !name.equals("group")
        ? Ending.Share.FOLD
        : Ending.Share.NONE;
  }

  private @Nullable List<Plan.Aggregate> aggregatesAfter(int group) {
    List<Typed.BuiltinCall> after = untilDerived(group + 1);
    return after.isEmpty() ? null : Aggregates.in(after, definitions);
  }

  private List<Typed.BuiltinCall> untilDerived(int from) {
    return lowering.untilDerived(chain.subList(from, chain.size())).stream()
        .map(Route.Step::call)
        .toList();
  }

  private @Nullable Set<String> keysFor(Ending ending) {
    KeyUse use = new KeyUse(definitions);
    Route route = ending.route();
    if (ending.aggregates() != null) {
      return use.before(
          route.stages(),
          keysOfGroup(route.steps().get(route.stages().size()), ending.aggregates()));
    }
    List<Route.Step> all = route.steps();
    for (Typed.BuiltinCall call : ending.after()) {
      all.add(new Route.Step(call, Objects.requireNonNull(Role.of(call)), true));
    }
    return use.before(all, null);
  }

  private @Nullable Set<String> keysOfGroup(Route.Step group, List<Plan.Aggregate> aggregates) {
    KeyUse use = new KeyUse(definitions);
    Set<String> keys = use.ofFunctions(group.call());
    for (Plan.Aggregate aggregate : aggregates) {
      keys = KeyUse.union(keys, use.before(aggregate.route().steps(), null));
    }
    return keys;
  }

  /** The steps so far, of whose values the keys {@code wanted} are looked at. */
  private Pipeline pipeline(@Nullable Set<String> wanted) {
    Set<String> keys = wanted;
    for (int i = steps.size() - 1; i >= 0; i--) {
      Step step = steps.get(i);
      keys =
          step.aggregates() != null
              ? keysOfGroup(step.routed(), step.aggregates())
              : new KeyUse(definitions).before(List.of(step.routed()), keys);
    }
    Type element = Objects.requireNonNull(Types.element(chain.get(0).type()));
    return new Pipeline(
        chain.get(0), steps, element.equals(Types.DATA) ? keys : KeyUse.toRead(element, keys));
  }

  /** Whether it orders by a function of two elements, which need not be an order at all. */
  private static boolean comparesPairs(Typed.BuiltinCall call) {
    return Chains.arguments(call).stream()
        .anyMatch(
            one ->
                one.type() instanceof Type.Function function && function.parameters().size() == 2);
  }

  private boolean arePure(List<Typed> arguments) {
    return arguments.stream().allMatch(one -> Purity.isPure(definitions, one));
  }

  private boolean onlyReads(Typed.BuiltinCall call) {
    return Chains.arguments(call).stream().allMatch(one -> Purity.onlyReads(definitions, one));
  }
}
