package dev.hqlbook.eval;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.tree.Routine;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.FunctionValue;
import dev.hqlbook.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a {@code fn} or a lambda to a function value, with the variables that it captures. See
 * {@code book/language/functions.md}.
 */
final class FunctionCode implements Code {
  private final Machine machine;
  private final Routine routine;
  private final Type.Function type;
  private final int frameSize;
  private final int[] captureFrom;
  private final int[] captureTo;
  private final Code body;

  FunctionCode(Compiler compiler, Typed.Function function) {
    machine = compiler.machine;
    routine = function.routine();
    type = function.type();
    frameSize = routine.slots().size();
    List<Routine.Capture> captures = routine.captures();
    captureFrom = new int[captures.size()];
    captureTo = new int[captures.size()];
    for (int i = 0; i < captureFrom.length; i++) {
      captureFrom[i] = captures.get(i).outer().slot();
      captureTo[i] = captures.get(i).inner().slot();
    }
    body = routine.generator() ? generator(compiler) : block(compiler, routine.body());
  }

  @Override
  public Value run(Value[] frame) {
    Value[] captured = new Value[captureFrom.length];
    for (int i = 0; i < captured.length; i++) {
      captured[i] = frame[captureFrom[i]];
    }
    return new Closure(captured);
  }

  private static Code block(Compiler compiler, List<TypedStatement> steps) {
    Code[] bindings = new Code[steps.size() - 1];
    for (int i = 0; i < bindings.length; i++) {
      bindings[i] = compiler.statement(steps.get(i));
    }
    Code value = compiler.statement(steps.get(bindings.length));
    if (bindings.length == 0) {
      return value;
    }
    return frame -> {
      for (Code binding : bindings) {
        binding.run(frame);
      }
      return value.run(frame);
    };
  }

  /** Makes a generator's lazy result. Each pass over it runs the body from the start. */
  private Code generator(Compiler compiler) {
    List<Generator.Instruction> instructions = Generator.compile(compiler, routine.body());
    boolean ends = !Types.isLive(type.result());
    return frame -> {
      if (!ends) {
        machine.run().io().fileWrites().noteLiveInput();
      }
      return Flow.live(() -> new Generator(routine, instructions, frame.clone())).ending(ends);
    };
  }

  private final class Closure implements FunctionValue {
    private final Value[] captured;

    Closure(Value[] captured) {
      this.captured = captured;
    }

    @Override
    public Value call(Value argument) {
      Value[] frame = new Value[frameSize];
      frame[0] = argument;
      return invoke(frame);
    }

    @Override
    public Value call(Value first, Value second) {
      Value[] frame = new Value[frameSize];
      frame[0] = first;
      frame[1] = second;
      return invoke(frame);
    }

    @Override
    public Value callWith(Value... arguments) {
      Value[] frame = new Value[frameSize];
      System.arraycopy(arguments, 0, frame, 0, arguments.length);
      return invoke(frame);
    }

    private Value invoke(Value[] frame) {
      for (int i = 0; i < captured.length; i++) {
        frame[captureTo[i]] = captured[i];
      }
      Guard.enterCall();
      try {
        return body.run(frame);
      } catch (Failure failure) {
        throw FrameNotes.leaving(failure, routine, frame);
      } finally {
        Guard.leaveCall();
      }
    }

    @Override
    public Type.Function type() {
      return type;
    }

    @Override
    public @Nullable String name() {
      return routine.name();
    }
  }
}
