package dev.hqlbook.spark.task;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Run;
import dev.hqlbook.eval.BuiltinCode;
import dev.hqlbook.eval.Compiler;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.stream.Stage;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls of built-ins with an argument that the engine supplies. */
public final class Calls {
  private Calls() {}

  /** The code of a call, without its input and without the arguments at these positions. */
  public static BuiltinCode without(Compiler compiler, Typed.BuiltinCall call, int... parameters) {
    List<Typed> arguments = new ArrayList<>(call.children());
    for (int parameter : parameters) {
      arguments.set(parameter, new Typed.Omitted());
    }
    return BuiltinCode.withoutInput(
        compiler,
        new Typed.BuiltinCall(call.builtin(), call.site(), arguments, call.lift(), false));
  }

  static Call with(Call call, int parameter, Value value) {
    return with(call.run(), call, parameter, value);
  }

  static Call with(Run run, Call call, int parameter, Value value) {
    @Nullable Value[] arguments = new Value[call.site().argumentTypes().size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = call.has(i) ? call.value(i) : null;
    }
    arguments[parameter] = value;
    return new Call(run, call.site(), arguments);
  }

  public static Stage stage(Typed.BuiltinCall typed, Call call) {
    return ((Builtin.Staged) typed.builtin().body()).stage(call);
  }

  /** The stage of a call. {@code others} stands for its second argument, unless it is null. */
  public static Stage stage(
      Typed.BuiltinCall typed, Compiler compiler, Value[] frame, @Nullable Value others) {
    return others == null
        ? stage(typed, without(compiler, typed).prepare(frame))
        : stage(typed, with(without(compiler, typed, 1).prepare(frame), 1, others));
  }

  public static Fold fold(Typed.BuiltinCall typed, Call call) {
    return ((Builtin.Folding) typed.builtin().body()).fold(call);
  }
}
