package dev.hqlbook.check.analysis;

import dev.hqlbook.builtin.Builtin.Trait;
import dev.hqlbook.builtin.Resolved;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.tree.Routine;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.TypeErrors;
import dev.hqlbook.types.Types;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rejects a pipeline that maps a Set, which removes duplicate results, and then folds it with a
 * step that counts duplicates. The analysis follows values through steps, tee branches,
 * conditionals and the program's own functions. It stops at a binding, where a Set is taken to be
 * intended. See {@code book/language/aggregates.md}.
 */
public final class LostRepeats {
  /** In place of a parameter's position: a call with no mapped Set among its arguments. */
  private static final int NO_PARAMETER = -1;

  /** A fold at {@code place} that is given what the step at {@code merged} left. */
  private record Loss(String fold, Span place, Span merged) {}

  /** What a function does: the fold that it lets a mapped Set reach, and whether it gives one. */
  private record Outcome(@Nullable Loss loss, boolean givesMerged) {}

  private final IdentityHashMap<Routine, Map<Integer, Outcome>> outcomes = new IdentityHashMap<>();

  /** The functions that bindings hold under another name, or behind a hole's other arguments. */
  private final Map<Variable, Routine> held = new HashMap<>();

  public void check(TypedStatement step) {
    Walk walk = new Walk();
    walk.steps(List.of(step));
    Loss loss = walk.loss;
    if (loss != null) {
      throw TypeErrors.mismatch(
              "`" + loss.fold + "` counts repeats, and a mapped Set has dropped them", loss.place)
          .with(Note.NOTE, "equal results fall together here, at " + loss.merged.location())
          .with(
              Note.HELP,
              "to keep them, sort the set into a list first: `… | sort | map(…)`;"
                  + " to count each value once, say so: `… | map(…) | Set`");
    }
  }

  private Outcome outcome(Routine routine, int parameter, Span call) {
    Map<Integer, Outcome> known = outcomes.computeIfAbsent(routine, first -> new HashMap<>());
    // A recursive call finds this, and adds nothing to what the rest of the body does.
    Outcome outcome = known.putIfAbsent(parameter, new Outcome(null, false));
    if (outcome == null) {
      Walk walk = new Walk();
      if (parameter != NO_PARAMETER) {
        walk.note(routine.slots().get(parameter), call);
      }
      boolean givesMerged = walk.steps(routine.body()) != null;
      outcome = new Outcome(walk.loss, givesMerged);
      known.put(parameter, outcome);
    }
    return outcome;
  }

  /** Each method gives the place of the step that merged its subject's values, or null. */
  private final class Walk {
    private final Map<Variable, Span> merged = new HashMap<>();
    private @Nullable Loss loss;

    @Nullable Span steps(List<TypedStatement> steps) {
      Span last = null;
      for (TypedStatement step : steps) {
        last = of(step.value());
        if (step instanceof TypedStatement.Loop loop) {
          steps(loop.body());
        } else if (step instanceof TypedStatement.Bind bind) {
          held.computeIfAbsent(bind.variable(), variable -> routineOf(bind.value()));
        }
      }
      return last;
    }

    private @Nullable Span of(Typed typed) {
      return switch (typed.kind()) {
        case READ -> merged.get(((Typed.Read) typed).variable().original());
        case TEE -> tee((Typed.Tee) typed);
        case FORK -> fork((Typed.Fork) typed);
        case LET -> {
          Typed.Let let = (Typed.Let) typed;
          note(let.variable(), of(let.value()));
          yield of(let.body());
        }
        case BUILTIN_CALL -> {
          @Nullable Span[] parts = children(typed);
          yield ifCollection(
              typed, builtin((Typed.BuiltinCall) typed, parts.length == 0 ? null : parts[0]));
        }
        case APPLY -> ifCollection(typed, applied((Typed.Apply) typed, children(typed)));
        case CHOICE, MATCH, WRAP -> ifCollection(typed, first(children(typed)));
        case METHOD,
            IMPLEMENTATION,
            CONSTANT,
            OMITTED,
            COLLECT,
            DATA_OF,
            CONSTRUCT,
            RULES,
            FUNCTION,
            BINARY,
            KEY,
            FIELD -> {
          children(typed);
          yield null;
        }
      };
    }

    private @Nullable Span fork(Typed.Fork fork) {
      note(fork.hole(), of(fork.input()));
      for (Typed.Branch branch : fork.branches()) {
        branch.steps().forEach(step -> note(step.variable(), of(step.value())));
      }
      return null;
    }

    private @Nullable Span tee(Typed.Tee tee) {
      Span input = of(tee.input());
      note(tee.hole(), input);
      tee.branch().forEach(step -> note(step.variable(), of(step.value())));
      return input;
    }

    private @Nullable Span[] children(Typed typed) {
      List<Typed> children = typed.children();
      @Nullable Span[] parts = new Span[children.size()];
      for (int i = 0; i < parts.length; i++) {
        parts[i] = of(children.get(i));
      }
      return parts;
    }

    private static @Nullable Span first(@Nullable Span[] places) {
      for (Span place : places) {
        if (place != null) {
          return place;
        }
      }
      return null;
    }

    private static @Nullable Span ifCollection(Typed typed, @Nullable Span place) {
      return Types.element(Types.withoutOption(typed.type())) == null ? null : place;
    }

    private @Nullable Span builtin(Typed.BuiltinCall call, @Nullable Span input) {
      if (input != null && countsRepeats(call)) {
        lose(call.builtin().name(), call.site().span(), input);
      }
      if (call.builtin().has(Trait.MAY_MERGE) && call.site().result().is(Types.SET)) {
        return input != null ? input : call.site().span();
      }
      return call.builtin().has(Trait.DROPS_REPEATS) ? null : input;
    }

    private @Nullable Span applied(Typed.Apply apply, @Nullable Span[] arguments) {
      Routine routine = routineOf(apply.function());
      if (routine == null) {
        return null;
      }
      Span result = outcome(routine, NO_PARAMETER, apply.span()).givesMerged ? apply.span() : null;
      for (int i = 0; i < apply.arguments().size(); i++) {
        Span argument = arguments[i];
        if (argument != null) {
          Outcome outcome = outcome(routine, i, argument);
          if (outcome.loss != null) {
            lose(outcome.loss.fold, apply.span(), argument);
          }
          result = result == null && outcome.givesMerged ? argument : result;
        }
      }
      return result;
    }

    private void note(Variable variable, @Nullable Span place) {
      if (place != null) {
        merged.put(variable, place);
      }
    }

    private void lose(String fold, Span place, Span at) {
      loss = loss == null ? new Loss(fold, place, at) : loss;
    }
  }

  private @Nullable Routine routineOf(Typed function) {
    if (function instanceof Typed.Read read) {
      Variable variable = read.variable().original();
      return held.getOrDefault(variable, variable.routine());
    } else if (function instanceof Typed.Let let) {
      return routineOf(let.body());
    }
    return function instanceof Typed.Function lambda ? lambda.routine() : null;
  }

  /** {@code reduce} does not, if its last argument is a combiner such as {@code max}. */
  private static boolean countsRepeats(Typed.BuiltinCall call) {
    Typed last = call.children().get(call.children().size() - 1);
    return call.builtin().has(Trait.COUNTS_REPEATS)
        && !(Resolution.of(last) instanceof Resolved.Combiner by && by.ignoresRepeats());
  }
}
