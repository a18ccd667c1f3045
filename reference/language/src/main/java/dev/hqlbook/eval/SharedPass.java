package dev.hqlbook.eval;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one pass that the branches of a fork make over a lazy input. It goes only as far as some
 * branch has asked, and may be left open for the next. See {@code book/language/fork.md}.
 */
final class SharedPass {
  /** A branch that is pushed each value. */
  static final class Reader {
    /** Whether its last steps, and any failure, wait until its result is asked for. */
    private final boolean defers;

    private Branch.@Nullable Pass pass;
    private boolean hungry = true;
    private @Nullable Value result;
    private @Nullable Failure failure;

    Reader(Supplier<Branch.Pass> begin, boolean defers) {
      this.defers = defers;
      try {
        pass = begin.get();
        if (!pass.receiver().wantsMore()) {
          push(null);
        }
      } catch (Failure thrown) {
        fail(thrown);
      }
    }

    /** Pushes a value, or with null the end. */
    private void push(@Nullable Value value) {
      try {
        if (hungry && pass != null && (value == null || !pass.receiver().accept(value))) {
          hungry = false;
          pass.receiver().end();
          if (!defers) {
            result();
          }
        }
      } catch (Failure thrown) {
        fail(thrown);
      }
    }

    private void fail(Failure thrown) {
      hungry = false;
      failure = thrown;
      if (!defers) {
        throw thrown;
      }
    }

    /** The branch's result, once it has been fed. */
    Value result() {
      if (failure != null) {
        throw failure;
      }
      if (result == null) {
        result = Objects.requireNonNull(pass).result().get();
      }
      return result;
    }
  }

  private final Machine machine;
  private final Flow source;
  private final List<Reader> readers = new ArrayList<>();
  private @Nullable List<Value> buffer = new ArrayList<>();
  private @Nullable Cursor cursor;
  private long taken;
  private boolean ended;

  /** What ended the pass early. Going on after it would leave values out. */
  private @Nullable RuntimeException broken;

  SharedPass(Machine machine, Flow source) {
    this.machine = machine;
    this.source = source;
  }

  /** Adds readers, which first get the values so far from the buffer. */
  void join(List<Reader> joining) {
    for (Value value : Objects.requireNonNull(buffer)) {
      push(joining, value);
    }
    if (ended) {
      push(joining, null);
    }
    readers.addAll(joining);
  }

  /** Stops buffering, after which no reader may join. */
  void dropBuffer() {
    buffer = null;
  }

  /** The input from its start, any number of times. */
  Flow buffered() {
    List<Value> values = Objects.requireNonNull(buffer);
    Supplier<Cursor> open =
        () -> {
          int[] next = {0};
          return () -> {
            if (next[0] == values.size() && !ended) {
              advance();
            }
            return next[0] < values.size() ? values.get(next[0]++) : null;
          };
        };
    return Flow.live(open).ending(source.isFinite());
  }

  /** Reads on until these readers have had enough. */
  void feed(List<Reader> awaited) {
    if (taken == 0 && buffer == null && awaited.size() == readers.size() && isHungry(awaited)) {
      // Nothing will resume this pass, so it needs no cursor, which would buffer a `flat_map`.
      source.drain(value -> push(readers, value));
      push(readers, null);
    }
    while (isHungry(awaited)) {
      Guard.poll();
      advance();
    }
  }

  private void advance() {
    if (broken != null) {
      throw broken;
    }
    try {
      Value value = (cursor != null ? cursor : open()).next();
      taken++;
      ended = value == null;
      if (value != null && buffer != null) {
        Guard.requireElements(taken);
        buffer.add(value);
      }
      if (ended) {
        close();
      }
      if (!push(readers, value) && buffer == null) {
        close();
      }
    } catch (RuntimeException e) {
      broken = e;
      throw e;
    }
  }

  /** Opens the source. A later line of a REPL opens it again, and skips what was read before. */
  private Cursor open() {
    Cursor opened = source.open();
    cursor = opened;
    machine.sharedPasses.add(this);
    for (long i = 0; i < taken; i++) {
      opened.next();
    }
    return opened;
  }

  /** Ends the pass over the source, which completes the tees before the fork. */
  void close() {
    Cursor open = release();
    if (open != null) {
      open.close();
    }
  }

  void abandon() {
    Cursor open = release();
    if (open != null) {
      open.abandon();
    }
  }

  private @Nullable Cursor release() {
    Cursor open = cursor;
    cursor = null;
    machine.sharedPasses.remove(this);
    return open;
  }

  /** Pushes a value or the end to each reader in turn, and says whether any wants more. */
  private static boolean push(List<Reader> readers, @Nullable Value value) {
    for (Reader reader : readers) {
      reader.push(value);
    }
    return isHungry(readers);
  }

  private static boolean isHungry(List<Reader> readers) {
    for (Reader reader : readers) {
      if (reader.hungry) {
        return true;
      }
    }
    return false;
  }
}
