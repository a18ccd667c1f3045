package dev.hqlbook.spark.task;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Run;
import dev.hqlbook.format.compression.Compression;
import dev.hqlbook.io.NamedFile;
import dev.hqlbook.spark.plan.Ending;
import dev.hqlbook.stream.Chain;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.stream.Receiver;
import dev.hqlbook.tree.Typed;
import dev.hqlbook.value.Value;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the last tasks of a pipeline do with their values. */
public final class Endings {
  private Endings() {}

  /**
   * Gives the driver batches: of parts of the ending's fold if it shares that, and else of values.
   */
  public static Task.Output<byte[]> toDriver() {
    return (task, out) -> {
      Ending ending = task.replica.plan.ending();
      Supplier<Fold> parts = Batches::holding;
      if (ending.share() == Ending.Share.FOLD) {
        parts = Calls.fold(first(task), task.replica.prepare(first(task)))::part;
      }
      return new Batches(
          parts,
          part -> {
            byte[] bytes = task.encode(part);
            out.accept(bytes);
            return bytes.length;
          });
    };
  }

  /** See {@link Ending.Share#SIEVE}. */
  public static Task.Narrow sieve() {
    return task -> next -> new Sieve(first(task), task.replica.prepare(first(task)), next);
  }

  /** See {@link Ending.Share#LIMIT}. The rest is still read, since it may fail. */
  public static Task.Narrow limit() {
    return task ->
        next -> {
          Chain take =
              new Chain(List.of(Calls.stage(first(task), task.replica.prepare(first(task)))), next);
          return value -> {
            if (take.wantsMore()) {
              take.accept(value);
            }
            return true;
          };
        };
  }

  /** Runs the program's sink, and gives the bytes of its file. A task with no value gives none. */
  public static Task.Output<byte[]> toPartFile(
      String name, Compression compression, String encoding) {
    return (task, out) -> {
      Call call = task.replica.prepare(first(task), 1);
      Run own = new Run(task.replica.newIo(), call.run().invocation(), call.run().variableRead());
      NamedFile file = new NamedFile(name, compression, Charset.forName(encoding), false);
      OutputStream bytes =
          new OutputStream() {
            @Override
            public void write(int unit) {
              out.accept(new byte[] {(byte) unit});
            }

            @Override
            public void write(byte[] units, int offset, int length) {
              out.accept(task.counted(Arrays.copyOfRange(units, offset, offset + length)));
            }
          };
      return new Receiver() {
        private @Nullable Fold sink;

        @Override
        public boolean accept(Value value) {
          if (sink == null) {
            sink =
                Calls.fold(first(task), Calls.with(own, call, 1, new PartFile(file, () -> bytes)));
          }
          return sink.accept(value);
        }

        @Override
        public void end() {
          if (sink != null) {
            sink.end();
          }
        }
      };
    };
  }

  private static Typed.BuiltinCall first(Task task) {
    return task.replica.plan.ending().calls().get(0);
  }
}
