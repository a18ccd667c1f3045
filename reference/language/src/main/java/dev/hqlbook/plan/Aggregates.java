package dev.hqlbook.plan;

import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds what the steps after {@code group} ask of each group's items. If that is only a few pure
 * chains, each can be computed as the items arrive, and the items need not be held.
 */
public final class Aggregates {
  private final Definitions definitions;
  private final Set<Variable> groups = new HashSet<>();
  private final List<Plan.Aggregate> found = new ArrayList<>();

  private Aggregates(Definitions definitions) {
    this.definitions = definitions;
  }

  /** The aggregates in the functions of some steps, or null if they use a group in another way. */
  public static @Nullable List<Plan.Aggregate> in(
      List<Typed.BuiltinCall> steps, Definitions definitions) {
    Aggregates aggregates = new Aggregates(definitions);
    for (Typed.BuiltinCall step : steps) {
      for (Typed argument : Chains.arguments(step)) {
        if (!aggregates.addArgument(argument)) {
          return null;
        }
      }
    }
    return aggregates.found;
  }

  private boolean addArgument(Typed argument) {
    if (!(argument instanceof Typed.Function function)) {
      // A named function has other callers, and a join's other side has other elements.
      return !Role.isFunction(argument) && Types.element(argument.type()) == null;
    }
    groups.addAll(function.routine().slots().subList(0, function.type().parameters().size()));
    return add(function);
  }

  private boolean add(Typed typed) {
    if (typed instanceof Typed.Field field && isGroup(field.receiver())) {
      return field.name().equals("key");
    }
    List<Typed.BuiltinCall> chain = Chains.endingIn(typed);
    if (chain.isEmpty()) {
      return !isGroup(typed) && typed.children().stream().allMatch(this::add);
    }
    List<Typed> operands = Chains.operands(chain);
    if (operands.get(0) instanceof Typed.Field items
        && isGroup(items.receiver())
        && items.name().equals("items")) {
      Route route = Route.along(chain, true, this::isSameForAllGroups);
      if (route.steps().isEmpty()) {
        return false;
      }
      found.add(new Plan.Aggregate(items, route));
      operands = operands.subList(1, operands.size());
    }
    return operands.stream().allMatch(this::add);
  }

  private boolean isGroup(Typed typed) {
    return typed instanceof Typed.Read read && groups.contains(read.variable().original());
  }

  /** Whether the arguments need no frame, so that they can be evaluated before any group exists. */
  private boolean isSameForAllGroups(Typed.BuiltinCall call) {
    return Chains.arguments(call).stream()
        .allMatch(argument -> needsNoFrame(argument) && Purity.isPure(definitions, argument));
  }

  private static boolean needsNoFrame(Typed typed) {
    if (typed instanceof Typed.Function function) {
      return function.routine().captures().isEmpty();
    }
    return typed instanceof Typed.Read read
        ? read.variable().isGlobal()
        : typed instanceof Typed.Constant || typed instanceof Typed.Omitted;
  }
}
