package dev.hqlbook.plan;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.tree.Lift;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.types.Type;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the planner knows of a step. A built-in that is not listed here ends a plan, and runs in the
 * interpreter.
 *
 * @param perElement whether it is a stage that keeps nothing from one element to the next
 * @param mayStop whether it may want no more elements before the input ends
 */
public record Role(Sight sight, boolean perElement, boolean mayStop) {
  /** How much of each element a step sees. */
  public enum Sight {
    /** What its functions read. It gives the elements themselves. */
    SELECTS,
    /** What its functions read. It gives nothing else of the elements. */
    DERIVES,
    /** Nothing but the fields of the record type that it reads. */
    CONVERTS,
    WHOLE
  }

  /** The role of a call, or null if it cannot be part of a plan. */
  public static @Nullable Role of(Typed.BuiltinCall call) {
    if (call.lift() != Lift.NONE || !Purity.computes(call)) {
      return null;
    }
    Builtin.Body body = call.builtin().body();
    if (body instanceof Builtin.Staged) {
      return ofStage(call);
    }
    return body instanceof Builtin.Folding ? ofFold(call) : null;
  }

  private static @Nullable Role ofStage(Typed.BuiltinCall call) {
    return switch (call.builtin().name()) {
      case "filter", "finite", "List", "partition", "semi_join", "anti_join" ->
          new Role(Sight.SELECTS, true, false);
      case "map", "flat_map", "retry", "left_join", "cross_join" ->
          new Role(Sight.DERIVES, true, false);
      // The join that takes one function gives Pairs of the elements.
      case "join" ->
          new Role(call.children().size() > 3 ? Sight.DERIVES : Sight.WHOLE, true, false);
      case "read" -> new Role(Sight.CONVERTS, true, false);
      case "somes", "oks", "errs", "emit", "of_type", "validate" ->
          new Role(Sight.WHOLE, true, false);
      case "drop", "drop_while" -> new Role(Sight.SELECTS, false, false);
      case "take", "take_while" -> new Role(Sight.SELECTS, false, true);
      case "distinct", "enumerate", "collect", "window", "scan", "group_runs" ->
          new Role(Sight.WHOLE, false, false);
      default -> null;
    };
  }

  private static Role ofFold(Typed.BuiltinCall call) {
    boolean hasFunction = Chains.arguments(call).stream().anyMatch(Role::isFunction);
    boolean alone = call.children().size() == 1;
    String name = call.builtin().name();
    Sight sight =
        switch (name) {
          case "count_by", "to_map", "any", "all", "position", "is_empty" -> Sight.DERIVES;
          case "size", "count" -> alone ? Sight.DERIVES : Sight.WHOLE;
          case "reverse" -> Sight.SELECTS;
          case "sort", "top_k" -> hasFunction ? Sight.SELECTS : Sight.WHOLE;
          default -> Sight.WHOLE;
        };
    return new Role(
        sight,
        false,
        Set.of("any", "all", "position", "is_empty", "first", "find", "contains").contains(name));
  }

  public static boolean isFunction(Typed argument) {
    return argument.type() instanceof Type.Function;
  }
}
