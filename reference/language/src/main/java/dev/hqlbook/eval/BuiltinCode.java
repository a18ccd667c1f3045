package dev.hqlbook.eval;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.stream.Stage;
import dev.hqlbook.tree.Lift;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.SetValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a call of a built-in: lifts it over an Option, runs its body, and turns a stage's
 * output into the result type.
 */
public final class BuiltinCode implements Code {
  final Typed.BuiltinCall typed;
  private final Machine machine;
  private final Builtin.Body body;
  private final @Nullable Code[] arguments;
  private final Type result;
  private final boolean wraps;
  private final boolean effectful;

  public BuiltinCode(Compiler compiler, Typed.BuiltinCall typed) {
    this.typed = typed;
    this.machine = compiler.machine;
    this.body = typed.builtin().body();
    this.result = typed.site().result();
    this.wraps = !typed.type().equals(result);
    this.effectful = typed.builtin().has(Builtin.Trait.EFFECTFUL);
    List<Typed> children = typed.children();
    this.arguments = new Code[children.size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] =
          children.get(i) instanceof Typed.Omitted ? null : compiler.compile(children.get(i));
    }
  }

  /** The code of a call that is not lifted, for a caller that supplies its input. */
  public static BuiltinCode withoutInput(Compiler compiler, Typed.BuiltinCall call) {
    List<Typed> arguments = new ArrayList<>(call.children());
    arguments.set(0, new Typed.Omitted());
    return new BuiltinCode(
        compiler, new Typed.BuiltinCall(call.builtin(), call.site(), arguments, Lift.NONE, false));
  }

  @Override
  public Value run(Value[] frame) {
    return runWith(evaluate(frame));
  }

  /** Evaluates a call that is {@link #withoutInput}. */
  public Value runOn(Value input, Value[] frame) {
    @Nullable Value[] values = evaluate(frame);
    values[0] = input;
    return runWith(values);
  }

  private Value runWith(@Nullable Value[] values) {
    if (typed.lift() != Lift.NONE && values[0] != null) {
      values[0] = Some.unwrap(values[0]);
      if (values[0] == Empty.NONE && typed.lift() == Lift.OPTION) {
        return Empty.NONE;
      } else if (values[0] == Empty.NONE) {
        values[0] = typed.lift() == Lift.EMPTY_SET ? SetValue.of(List.of()) : ListValue.EMPTY;
      }
    }
    try {
      Value value = apply(new Call(machine.run(), typed.site(), values));
      return wraps ? new Some(value) : value;
    } catch (Failure failure) {
      throw placed(failure);
    }
  }

  /** The call with its arguments evaluated, for a caller that pushes the input's values itself. */
  public Call prepare(Value[] frame) {
    return new Call(machine.run(), typed.site(), evaluate(frame));
  }

  /** As {@link #prepare}, of a call that is {@link #withoutInput}. */
  public Call prepareOn(Value input, Value[] frame) {
    @Nullable Value[] values = evaluate(frame);
    values[0] = input;
    return new Call(machine.run(), typed.site(), values);
  }

  Failure placed(Failure failure) {
    return failure.at(typed.site().span());
  }

  private @Nullable Value[] evaluate(Value[] frame) {
    if (effectful) {
      machine.effects++;
    }
    @Nullable Value[] values = new Value[arguments.length];
    for (int i = 0; i < values.length; i++) {
      Code argument = arguments[i];
      values[i] = argument == null ? null : argument.run(frame);
    }
    return values;
  }

  private Value apply(Call call) {
    if (body instanceof Builtin.Plain plain) {
      Value value = plain.apply(call);
      return value instanceof Flow flow ? shaped(flow, true) : value;
    }
    Elements input = call.elements(0);
    if (body instanceof Builtin.Folding folding) {
      Fold fold = folding.fold(call);
      Flow.of(input).drain(fold);
      return fold.result();
    }
    Stage stage = ((Builtin.Staged) body).stage(call);
    if (stage.equals(Stage.UNCHANGED) && input instanceof ListValue list && result.is(Types.LIST)) {
      Guard.requireElements(list.items().size());
      return list;
    }
    if (input instanceof ListValue && (result.is(Types.LIST) || result.is(Types.SEQ))) {
      return new ListValue(stage.over(input));
    }
    Flow output = Flow.of(input).through(stage);
    // Code that sees only a Collection cannot know that a Set would drop duplicate results.
    boolean staysSet =
        input instanceof SetValue
            && result.is(Types.COLLECTION)
            && !typed.builtin().has(Builtin.Trait.MAY_MERGE);
    return staysSet ? SetValue.of(output.toList()) : shaped(output, input instanceof Flow);
  }

  /**
   * Builds a stage's result. A List or Set is eager and a Stream lazy; a Seq is eager only if its
   * input is in memory.
   */
  private Value shaped(Flow flow, boolean lazy) {
    if (result.is(Types.STREAM)) {
      return flow.ending(false);
    } else if (result.is(Types.SET)) {
      return SetValue.of(flow.toList());
    } else if (result.is(Types.LIST) || !lazy) {
      return new ListValue(flow.toList());
    }
    return result.is(Types.SEQ) || result.is(Types.COLLECTION) ? flow.ending(true) : flow;
  }
}
