package dev.hqlbook.eval;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.stream.Receiver;
import dev.hqlbook.stream.Stage;
import dev.hqlbook.tree.Lift;
import dev.hqlbook.tree.Routine;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.Variable;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Key;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.SetValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A step of a branch that values can be pushed to: a built-in stage or fold, or an alias whose body
 * is a pipeline of such steps. Any other step needs a {@link Handoff}.
 */
final class PushedStep {
  /** The most steps to unfold. Each alias can have twice as many as the one before. */
  private static final int MAX_STEPS = 1000;

  private final Compiler compiler;
  private final Typed call;

  /** Inside an alias, the step that feeds this one. */
  private final @Nullable PushedStep before;

  /** If the step calls an alias, the last step of its body. */
  private final @Nullable PushedStep body;

  /** Compiled when first needed, since a branch over a value in memory is never pushed to. */
  private final List<Code> codes = new ArrayList<>();

  private PushedStep(
      Compiler compiler, Typed call, @Nullable PushedStep before, @Nullable PushedStep body) {
    this.compiler = compiler;
    this.call = call;
    this.before = before;
    this.body = body;
  }

  /** The pipeline from {@code input} to {@code call}, or null if some step of it must pull. */
  static @Nullable PushedStep of(Compiler compiler, Typed call, Variable input) {
    return of(compiler, call, input, new int[] {MAX_STEPS});
  }

  private static @Nullable PushedStep of(
      Compiler compiler, Typed call, Variable input, int[] budget) {
    Routine alias = aliasOf(call);
    if (--budget[0] < 0 || (alias == null && !isStageOrFold(call))) {
      return null;
    }
    List<Typed> parts = call.children();
    if (parts.stream().skip(1).anyMatch(part -> reads(part, input))) {
      return null;
    }
    PushedStep before = null;
    if (!(parts.get(0) instanceof Typed.Read read && read.variable().equals(input))) {
      before = of(compiler, parts.get(0), input, budget);
      if (before == null || before.folds()) {
        return null;
      }
    }
    if (alias == null) {
      return new PushedStep(compiler, call, before, null);
    }
    PushedStep body = of(compiler, alias.body().get(0).value(), alias.slots().get(0), budget);
    return body == null ? null : new PushedStep(compiler, call, before, body);
  }

  private static @Nullable Routine aliasOf(Typed call) {
    return call instanceof Typed.Apply apply
            && !apply.arguments().isEmpty()
            && apply.function() instanceof Typed.Read callee
            && callee.variable().isAlias()
        ? callee.variable().routine()
        : null;
  }

  private static boolean isStageOrFold(Typed typed) {
    return typed instanceof Typed.BuiltinCall call
        && !(call.builtin().body() instanceof Builtin.Plain)
        && call.lift() == Lift.NONE;
  }

  private static boolean reads(Typed typed, Variable variable) {
    return (typed instanceof Typed.Read read && read.variable().original().equals(variable))
        || typed.children().stream().anyMatch(child -> reads(child, variable));
  }

  /** Whether the values end here, in a fold, a List or a Set. */
  boolean folds() {
    if (body != null) {
      return body.folds();
    }
    return ((Typed.BuiltinCall) call).builtin().body() instanceof Builtin.Folding
        || call.type().is(Types.LIST)
        || call.type().is(Types.SET);
  }

  /**
   * Evaluates the arguments and adds the stages. Gives the fold after them, if it {@link #folds}.
   */
  @Nullable Fold begin(Value[] frame, List<Stage> stages) {
    if (before != null) {
      before.begin(frame, stages);
    }
    return body == null ? beginBuiltin(frame, stages) : body.begin(aliasFrame(frame), stages);
  }

  private Value[] aliasFrame(Value[] frame) {
    List<Typed> arguments = ((Typed.Apply) call).arguments();
    Value[] inner = new Value[Objects.requireNonNull(aliasOf(call)).slots().size()];
    for (int i = 1; i < arguments.size(); i++) {
      if (codes.size() < i) {
        codes.add(compiler.compile(arguments.get(i)));
      }
      inner[i] = codes.get(i - 1).run(frame);
    }
    return inner;
  }

  private @Nullable Fold beginBuiltin(Value[] frame, List<Stage> stages) {
    Typed.BuiltinCall whole = (Typed.BuiltinCall) call;
    if (codes.isEmpty()) {
      // The body of a stage or a fold never reads its input.
      List<Typed> arguments = new ArrayList<>(whole.children());
      arguments.set(0, new Typed.Constant(Empty.UNIT, Types.UNIT));
      codes.add(
          new BuiltinCode(
              compiler,
              new Typed.BuiltinCall(whole.builtin(), whole.site(), arguments, Lift.NONE, false)));
    }
    BuiltinCode step = (BuiltinCode) codes.get(0);
    try {
      if (whole.builtin().body() instanceof Builtin.Folding folding) {
        return placing(step, folding.fold(step.prepare(frame)));
      }
      stages.add(((Builtin.Staged) whole.builtin().body()).stage(step.prepare(frame)));
    } catch (Failure failure) {
      throw step.placed(failure);
    }
    return call.type().is(Types.LIST) ? gathering(true) : folds() ? members() : null;
  }

  /** Collects the values, unless nothing will ever look at them. */
  static Fold gathering(boolean keeps) {
    List<Value> values = new ArrayList<>();
    Receiver each = keeps ? Receiver.appendingTo(values) : value -> true;
    return Fold.of(each, () -> new ListValue(values));
  }

  private static Fold members() {
    Set<Key> members = new LinkedHashSet<>();
    return Fold.of(
        value -> {
          members.add(new Key(value));
          Guard.requireElements(members.size());
          return true;
        },
        () -> new SetValue(members));
  }

  /** The fold, with its failures placed at its step and not at whatever consumes the trunk. */
  private static Fold placing(BuiltinCode step, Fold fold) {
    return new Fold() {
      @Override
      public boolean accept(Value value) {
        try {
          return fold.accept(value);
        } catch (Failure failure) {
          throw step.placed(failure);
        }
      }

      @Override
      public Value result() {
        try {
          fold.end();
          return fold.result();
        } catch (Failure failure) {
          throw step.placed(failure);
        }
      }
    };
  }
}
