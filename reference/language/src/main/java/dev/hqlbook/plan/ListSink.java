package dev.hqlbook.plan;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.eval.BuiltinCode;
import dev.hqlbook.eval.Code;
import dev.hqlbook.eval.Compiler;
import dev.hqlbook.format.Encoded;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.stream.Part;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates a call of {@code sink}, and encodes a long list on every core. */
final class ListSink {
  /** About how many bytes an element takes, which gives the length of a part. */
  private static final int ELEMENT_BYTES = 128;

  private final Typed.BuiltinCall call;
  private final BuiltinCode sink;

  /** {@code sink} is the code of the call without its input. */
  ListSink(Typed.BuiltinCall call, BuiltinCode sink) {
    this.call = call;
    this.sink = sink;
  }

  /** The code of a call that no plan takes in. */
  static Code compile(Compiler compiler, Typed.BuiltinCall call, int partBytes) {
    Code input = compiler.compile(call.children().get(0));
    ListSink sink = new ListSink(call, BuiltinCode.withoutInput(compiler, call));
    return frame -> sink.write(input.run(frame), frame, partBytes);
  }

  /** Whether encoding its elements runs none of the program's code. */
  static boolean appliesTo(Typed.BuiltinCall call) {
    if (!Lowering.isSink(call)) {
      return false;
    }
    Type element = Types.element(call.children().get(0).type());
    return element != null && Purity.isData(element);
  }

  Value write(Value values, Value[] frame, int partBytes) {
    int length = Math.max(1, partBytes / ELEMENT_BYTES);
    if (!(values instanceof ListValue list)
        || list.items().size() <= 2 * length
        || !appliesTo(call)) {
      return sink.runOn(values, frame);
    }
    Call write = sink.prepareOn(list, frame);
    try {
      Fold target = ((Builtin.Folding) call.builtin().body()).fold(write);
      Slices slices = new Slices(list.items(), length);
      try (FastPass pass = new FastPass(List.of(() -> slices), target)) {
        while (pass.step()) {
          Guard.poll();
        }
      } catch (Encoded.Stale unwritten) {
        // The rest is encoded below.
      }
      Flow.live(() -> slices).drain(target);
      return target.result();
    } catch (Failure failure) {
      throw failure.at(write.site().span());
    }
  }

  private static final class Slices implements Cursor {
    private final List<Value> values;
    private final int length;
    private int taken;
    private int handedOut;

    Slices(List<Value> values, int length) {
      this.values = values;
      this.length = length;
    }

    @Override
    public @Nullable Value next() {
      return taken < values.size() ? values.get(taken++) : null;
    }

    @Override
    public @Nullable Part nextPart() {
      int end = (int) Math.min(values.size(), (long) handedOut + length);
      List<Value> slice = values.subList(handedOut, end);
      handedOut = end;
      return slice.isEmpty()
          ? null
          : new Part() {
            @Override
            public Cursor open() {

              return Cursor.over(slice.iterator());
            }

            @Override
            public void commit() {
              taken = end;
            }
          };
    }
  }
}
