package dev.hqlbook.check.analysis;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.tree.Routine;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Counts the passes that code may make over an input that can be read only once: standard input, or
 * the input of a tee's branch. An input that is passed over twice must be buffered. The analysis
 * follows the code in execution order, and counts a lazy value that it cannot track as many passes.
 * See {@code book/language/streams.md} and {@code book/language/tee.md}.
 */
public final class InputPasses {
  /** A lazy value that draws on the input, through the tees that bind these names. */
  private record Carrier(Set<Variable> tees) {}

  private static final int MANY = 2;

  /** The most calls to follow, since following all could take exponential time. */
  private static final int MAX_CALLS = 1000;

  private final Map<Variable, Carrier> carriers = new HashMap<>();
  private final Map<Variable, Carrier> undrained = new HashMap<>();
  private final List<Variable> tees = new ArrayList<>();
  private final Set<Routine> entered = Collections.newSetFromMap(new IdentityHashMap<>());

  /** For each function met, whether it reads the input or names a value that does. */
  private final Map<Variable, Boolean> related = new HashMap<>();

  private final boolean ofStandardInput;

  private int passes;
  private int calls;

  /** Above zero inside a lambda or a loop, where one pass may be made again and again. */
  private int repeating;

  private InputPasses(boolean ofStandardInput) {
    this.ofStandardInput = ofStandardInput;
  }

  public static boolean rereadsStandardInput(List<TypedStatement> program) {
    InputPasses count = new InputPasses(true);
    return count.severalWith(count.follow(program));
  }

  /** Whether a tee's branch may pass over its input twice, and so must buffer it. */
  public static boolean rereadsItsInput(Variable hole, List<TypedStatement.Bind> branch) {
    InputPasses count = new InputPasses(false);
    count.bind(hole, new Carrier(Set.of()));
    count.follow(branch);
    return count.severalWith(count.carriers.get(branch.get(branch.size() - 1).variable()));
  }

  /** Adds the passes at the end: one for the result, and one for each tee that is left over. */
  private boolean severalWith(@Nullable Carrier result) {
    consume(result);
    for (int i = tees.size() - 1; i >= 0; i--) {
      consume(undrained.get(tees.get(i)));
    }
    return passes >= MANY;
  }

  /** Follows the statements, and gives what the last one's value carries. */
  private @Nullable Carrier follow(List<? extends TypedStatement> steps) {
    Carrier last = null;
    for (TypedStatement step : steps) {
      last =
          switch (step.kind()) {
            case EVALUATE -> follow(step.value());
            case BIND -> {
              // A function is followed where it is called.
              Variable variable = ((TypedStatement.Bind) step).variable();
              bind(variable, variable.routine() == null ? follow(step.value()) : null);
              yield null;
            }
            case YIELD -> {
              escape(follow(step.value()));
              yield null;
            }
            case LOOP -> {
              consume(follow(step.value()));
              repeating++;
              follow(((TypedStatement.Loop) step).body());
              repeating--;
              yield null;
            }
          };
    }
    return last;
  }

  private boolean isRelated(Variable function) {
    Routine routine = function.routine();
    if (routine != null && related.putIfAbsent(function, false) == null) {
      related.put(
          function, TypedStatement.expressions(routine.body()).stream().anyMatch(this::relates));
    }
    return related.getOrDefault(function, false);
  }

  private boolean relates(Typed typed) {
    if (typed instanceof Typed.Read read) {
      Variable variable = read.variable().original();
      return carriers.containsKey(variable)
          || undrained.containsKey(variable)
          || isRelated(variable);
    }
    return (typed instanceof Typed.BuiltinCall call && ofStandardInput && call.readsInput())
        || typed.children().stream().anyMatch(this::relates);
  }

  private @Nullable Carrier follow(Typed typed) {
    if (passes >= MANY) {
      return null;
    }
    return switch (typed.kind()) {
      case READ -> read(((Typed.Read) typed).variable().original());
      case BUILTIN_CALL -> builtin((Typed.BuiltinCall) typed);
      case TEE -> tee((Typed.Tee) typed);
      case FORK -> fork((Typed.Fork) typed);
      case LET -> {
        Typed.Let let = (Typed.Let) typed;
        bind(let.variable(), let.variable().routine() == null ? follow(let.value()) : null);
        yield follow(let.body());
      }
      case FUNCTION -> {
        repeatedly(((Typed.Function) typed).routine());
        yield null;
      }
      case CHOICE -> {
        Typed.Choice choice = (Typed.Choice) typed;
        follow(choice.condition());
        yield either(List.of(choice.whenTrue(), choice.whenFalse()));
      }
      case MATCH -> match((Typed.Match) typed);
      case APPLY -> apply((Typed.Apply) typed);
      case METHOD,
          IMPLEMENTATION,
          CONSTANT,
          OMITTED,
          COLLECT,
          DATA_OF,
          CONSTRUCT,
          RULES,
          WRAP,
          BINARY,
          KEY,
          FIELD ->
          escapeChildren(typed);
    };
  }

  private @Nullable Carrier match(Typed.Match match) {
    escape(follow(match.subject()));
    List<Typed> bodies = new ArrayList<>();
    for (Typed.Arm arm : match.arms()) {
      if (arm.guard() != null) {
        follow(arm.guard());
      }
      bodies.add(arm.body());
    }
    return either(bodies);
  }

  private @Nullable Carrier apply(Typed.Apply apply) {
    return apply.function() instanceof Typed.Read callee
            && callee.variable().original().routine() != null
        ? call(callee.variable().original(), apply.arguments())
        : escapeChildren(apply);
  }

  /** Follows the children of a node whose own value cannot be tracked. */
  private @Nullable Carrier escapeChildren(Typed typed) {
    typed.children().forEach(child -> escape(follow(child)));
    return null;
  }

  private @Nullable Carrier read(Variable variable) {
    Routine function = variable.routine();
    if (function != null && isRelated(variable)) {
      repeatedly(function);
    }
    consume(undrained.get(variable));
    return carriers.get(variable);
  }

  private @Nullable Carrier builtin(Typed.BuiltinCall call) {
    Carrier drawn = ofStandardInput && call.readsInput() ? new Carrier(Set.of()) : null;
    for (Typed argument : call.children()) {
      Carrier carrier = follow(argument);
      if (carrier != null && drawn != null) {
        escape(carrier);
      }
      drawn = carrier != null ? carrier : drawn;
    }
    Type result = call.site().result();
    if (!(call.builtin().body() instanceof Builtin.Folding) && isLazy(result)) {
      return drawn;
    }
    if (call.builtin().body() instanceof Builtin.Plain && result.mentions(InputPasses::isLazy)) {
      escape(drawn);
    }
    consume(drawn);
    return null;
  }

  private @Nullable Carrier tee(Typed.Tee tee) {
    Carrier input = follow(tee.input());
    // The branch is fed by the trunk's pass and makes none of its own.
    follow(tee.branch());
    escape(carriers.get(tee.branch().get(tee.branch().size() - 1).variable()));
    if (input == null) {
      return null;
    }
    Set<Variable> through = new HashSet<>(input.tees);
    through.add(tee.name());
    tee.nested().forEach(name -> through.add(name.outer().original()));
    Carrier output = new Carrier(through);
    undrained.put(tee.name(), output);
    tee.nested().forEach(name -> undrained.put(name.outer().original(), output));
    tees.add(tee.name());
    // Tees that follow each other directly are drained together.
    for (Typed before = tee.input(); before instanceof Typed.Tee t; before = t.input()) {
      undrained.put(t.name(), output);
    }
    return output;
  }

  /** The branches of a fork share one pass, which may go on whenever one of them is read. */
  private @Nullable Carrier fork(Typed.Fork fork) {
    Carrier input = follow(fork.input());
    boolean atOnce = true;
    for (Typed.Branch branch : fork.branches()) {
      follow(branch.steps());
      escape(carriers.get(branch.last().variable()));
      atOnce &= branch.hasEffects() && Types.isUnit(branch.last().variable().type());
    }
    if (atOnce || input == null) {
      consume(input);
    } else if (ofStandardInput) {
      // Reading the name of a tee before the fork may make a pass first.
      consume(new Carrier(Set.of()));
    } else {
      escape(input);
    }
    return null;
  }

  /** Follows alternative branches, and counts the passes of the one that makes most. */
  private @Nullable Carrier either(List<Typed> branches) {
    int before = passes;
    int most = passes;
    Carrier carried = null;
    Map<Variable, Carrier> waiting = new HashMap<>(undrained);
    for (Typed branch : branches) {
      passes = before;
      Carrier carrier = follow(branch);
      undrained.putAll(waiting);
      most = Math.max(most, passes);
      carried = carrier != null ? new Carrier(Set.of()) : carried;
    }
    passes = most;
    return carried;
  }

  private @Nullable Carrier call(Variable function, List<Typed> arguments) {
    Routine routine = Objects.requireNonNull(function.routine());
    List<@Nullable Carrier> given = new ArrayList<>();
    arguments.forEach(argument -> given.add(follow(argument)));
    if (!isRelated(function) && given.stream().allMatch(Objects::isNull)) {
      return null;
    }
    if (!entered.add(routine) || ++calls > MAX_CALLS) {
      passes = MANY;
      return null;
    }
    for (int i = 0; i < given.size(); i++) {
      bind(routine.slots().get(i), given.get(i));
    }
    int before = passes;
    Carrier result = follow(routine.body());
    entered.remove(routine);
    if (routine.generator() && passes == before + 1) {
      // The pass is made when the generator's own values are consumed, and as often.
      passes = before;
      return new Carrier(Set.of());
    }
    return result;
  }

  private void repeatedly(Routine routine) {
    if (routine.name() != null && ++calls > MAX_CALLS) {
      passes = MANY;
    } else if (entered.add(routine)) {
      repeating++;
      escape(follow(routine.body()));
      repeating--;
      entered.remove(routine);
    }
  }

  private void bind(Variable variable, @Nullable Carrier carrier) {
    if (carrier == null) {
      carriers.remove(variable);
    } else {
      carriers.put(variable, carrier);
    }
  }

  private void consume(@Nullable Carrier carrier) {
    if (carrier != null) {
      passes += repeating > 0 ? MANY : 1;
      undrained.keySet().removeAll(carrier.tees);
    }
  }

  private void escape(@Nullable Carrier carrier) {
    passes += carrier == null ? 0 : MANY;
  }

  private static boolean isLazy(Type type) {
    Type known = Types.upperBound(type);
    return known.is(Types.STREAM) || known.is(Types.SEQ) || known.is(Types.COLLECTION);
  }
}
