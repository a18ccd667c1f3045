package dev.hqlbook.plan;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Pure steps that elements are pushed through, with no list between two of them.
 *
 * @param fold the step that takes the last stage's values, or null if they are the result
 * @param givesList whether the interpreter would hold the last stage's values as a list
 */
public record Route(List<Step> stages, @Nullable Step fold, boolean givesList) {
  /**
   * One call.
   *
   * @param afterList whether the interpreter would hold its whole input before it begins
   */
  public record Step(Typed.BuiltinCall call, Role role, boolean afterList) {}

  /**
   * The longest route at the start of some calls.
   *
   * @param held whether the input is a list
   * @param fits whether a call's arguments allow it to be a step
   */
  public static Route along(
      List<Typed.BuiltinCall> calls, boolean held, Predicate<Typed.BuiltinCall> fits) {
    List<Step> stages = new ArrayList<>();
    boolean list = held;
    for (Typed.BuiltinCall call : calls) {
      Role role = Role.of(call);
      if (role == null || !fits.test(call)) {
        break;
      } else if (call.builtin().body() instanceof Builtin.Folding) {
        return new Route(stages, new Step(call, role, list), list);
      }
      Type result = call.type();
      if (!(result.is(Types.LIST) || result.is(Types.SEQ) || (!list && result.is(Types.STREAM)))) {
        break;
      }
      stages.add(new Step(call, role, list));
      list |= result.is(Types.LIST);
    }
    return new Route(stages, null, list);
  }

  /** The stages, and the fold if there is one. */
  public List<Step> steps() {
    List<Step> all = new ArrayList<>(stages);
    if (fold != null) {
      all.add(fold);
    }
    return all;
  }

  public Step last() {
    return fold != null ? fold : stages.get(stages.size() - 1);
  }

  /** How many of the first stages take each element on its own. */
  public int perElementStages() {
    int count = 0;
    while (count < stages.size() && stages.get(count).role.perElement()) {
      count++;
    }
    return count;
  }

  /** Whether a step may end the read early, so that reading ahead could do unwanted work. */
  public boolean mayStopTheRead() {
    return steps().stream().anyMatch(step -> !step.afterList && step.role.mayStop());
  }
}
