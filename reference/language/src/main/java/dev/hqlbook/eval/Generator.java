package dev.hqlbook.eval;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Span;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.tree.Routine;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.tree.TypedStatement;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs one pass over a generator. Its blocks are on an explicit stack, so that it can suspend at a
 * yield. A loop that only yields another generator's values pushes that generator's block in place
 * of the finished blocks, so tail recursion takes constant space. See {@code
 * book/language/streams.md}.
 */
final class Generator implements Cursor {
  /** The most blocks on the stack, and the most generators entered between two values. */
  private static final int MAX_NESTING = 2_000_000;

  sealed interface Instruction {}

  private record Bind(Code binding) implements Instruction {}

  private record Yield(Code value) implements Instruction {}

  private record Loop(Code source, int slot, List<Instruction> body, boolean forwards, Span span)
      implements Instruction {}

  /** A block that has begun: a generator's body, or a loop's with the cursor that it runs over. */
  private static final class Block {
    final Routine routine;
    final List<Instruction> body;
    final Value[] frame;
    @Nullable Cursor cursor;
    int slot;
    int next;

    /** How many more rounds there are, if that is known without asking the cursor. */
    long rounds;

    Block(Routine routine, List<Instruction> body, Value[] frame) {
      this.routine = routine;
      this.body = body;
      this.frame = frame;
    }
  }

  private final Deque<Block> stack = new ArrayDeque<>(4);
  private int enteredSinceYield;

  Generator(Routine routine, List<Instruction> body, Value[] frame) {
    stack.push(new Block(routine, body, frame));
  }

  static List<Instruction> compile(Compiler compiler, List<TypedStatement> steps) {
    List<Instruction> instructions = new ArrayList<>();
    for (TypedStatement step : steps) {
      instructions.add(
          switch (step.kind()) {
            case EVALUATE, BIND -> new Bind(compiler.statement(step));
            case YIELD -> new Yield(compiler.compile(step.value()));
            case LOOP -> loop(compiler, (TypedStatement.Loop) step);
          });
    }
    return instructions;
  }

  private static Loop loop(Compiler compiler, TypedStatement.Loop loop) {
    List<Instruction> body = compile(compiler, loop.body());
    Code source = compiler.compile(loop.value());
    return new Loop(source, loop.variable().slot(), body, forwards(loop), loop.span());
  }

  private static boolean forwards(TypedStatement.Loop loop) {
    return loop.body().size() == 1
        && loop.body().get(0) instanceof TypedStatement.Yield only
        && only.value() instanceof Typed.Read read
        && read.variable().equals(loop.variable());
  }

  @Override
  public @Nullable Value next() {
    Guard.enterCall();
    try {
      Value value = null;
      while (value == null && !stack.isEmpty()) {
        value = advance(stack.element());
      }
      enteredSinceYield = 0;
      return value;
    } finally {
      Guard.leaveCall();
    }
  }

  /** Runs one instruction of the innermost block, and returns the value if it was a yield. */
  private @Nullable Value advance(Block block) {
    Guard.poll();
    try {
      if (block.next == block.body.size()) {
        repeatOrEnd(block);
        return null;
      }
      Instruction instruction = block.body.get(block.next++);
      if (instruction instanceof Yield yielded) {
        return yielded.value.run(block.frame);
      } else if (instruction instanceof Bind bind) {
        bind.binding.run(block.frame);
      } else {
        begin((Loop) instruction, block);
      }
      return null;
    } catch (Failure failure) {
      throw FrameNotes.leaving(failure, block.routine, block.frame);
    }
  }

  private void repeatOrEnd(Block block) {
    Value value = block.cursor == null ? null : block.cursor.next();
    if (value == null) {
      end(stack.pop());
    } else {
      block.frame[block.slot] = value;
      block.next = 0;
      block.rounds--;
    }
  }

  private void begin(Loop loop, Block outer) {
    // As for a collection step, an absent collection is an empty one.
    if (!(Some.unwrap(loop.source.run(outer.frame)) instanceof Elements source)) {
      return;
    }
    Cursor cursor = Flow.of(source).open();
    if (loop.forwards && cursor instanceof Generator inner) {
      while (!stack.isEmpty() && isSpent(stack.element())) {
        end(stack.pop());
      }
      stack.push(inner.stack.pop());
      if (++enteredSinceYield > MAX_NESTING || stack.size() > MAX_NESTING) {
        String message = "generators nest at most " + MAX_NESTING + " deep";
        throw new Failure(Kind.LIMIT_EXCEEDED, message, loop.span);
      }
      return;
    }
    Block block = new Block(outer.routine, loop.body, outer.frame);
    block.cursor = cursor;
    block.slot = loop.slot;
    block.next = loop.body.size();
    block.rounds = source instanceof ListValue list ? list.items().size() : Long.MAX_VALUE;
    stack.push(block);
  }

  private static boolean isSpent(Block block) {
    return block.next == block.body.size() && block.rounds == 0;
  }

  private static void end(Block block) {
    if (block.cursor != null) {
      block.cursor.close();
    }
  }

  @Override
  public void close() {
    while (!stack.isEmpty()) {
      end(stack.pop());
    }
  }

  @Override
  public void abandon() {
    while (!stack.isEmpty()) {
      Cursor cursor = stack.pop().cursor;
      if (cursor != null) {
        cursor.abandon();
      }
    }
  }
}
