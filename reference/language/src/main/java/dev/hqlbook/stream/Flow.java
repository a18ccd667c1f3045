package dev.hqlbook.stream;

import dev.hqlbook.runtime.Guard;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.SetValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.Value.ValueKind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A lazy Stream or Seq: a source and the stages after it. Nothing runs until it is consumed. See
 * {@code book/language/streams.md}.
 */
public final class Flow implements Elements {
  private final Supplier<Cursor> source;
  private final List<Stage> stages;
  private final boolean finite;
  private final List<String> columns;

  private Flow(Supplier<Cursor> source, List<Stage> stages, boolean finite, List<String> columns) {
    this.source = source;
    this.stages = stages;
    this.finite = finite;
    this.columns = columns;
  }

  /** A Stream that opens {@code source} for each pass. */
  public static Flow live(Supplier<Cursor> source) {
    return new Flow(source, List.of(), false, List.of());
  }

  /** The same values, ready for stages. */
  public static Flow of(Elements elements) {
    return elements instanceof Flow flow
        ? flow
        : new Flow(() -> cursorOver(elements), List.of(), true, List.of());
  }

  private static Cursor cursorOver(Elements held) {
    return Cursor.over(held instanceof SetValue set ? set.iterator() : held.toList().iterator());
  }

  /** The same values, as a Seq if {@code ends} and otherwise as a Stream. */
  public Flow ending(boolean ends) {
    return ends == finite ? this : new Flow(source, stages, ends, columns);
  }

  /** Runs one pass now, and gives a Seq of its values that runs nothing again. */
  public Flow held() {
    List<Value> all = toList();
    return new Flow(() -> Cursor.over(all.iterator()), List.of(), true, columns);
  }

  /** Whether it is a Seq, and so may be printed or compared whole. */
  public boolean isFinite() {
    return finite;
  }

  /** The source, or null if stages follow it. */
  public @Nullable Supplier<Cursor> bareSource() {
    return stages.isEmpty() ? source : null;
  }

  @Override
  public List<String> columns() {
    return columns;
  }

  public Flow through(Stage stage) {
    List<Stage> longer = new ArrayList<>(stages);
    longer.add(stage);
    return new Flow(source, longer, finite, stage.columns());
  }

  @Override
  public List<Value> toList() {
    List<Value> all = new ArrayList<>();
    drain(Receiver.appendingTo(all));
    return all;
  }

  /** Pushes each value to {@code receiver} until it wants no more, and then ends it. */
  public void drain(Receiver receiver) {
    Pass pass = new Pass(receiver);
    try {
      while (pass.step()) {
        Guard.poll();
      }
    } finally {
      pass.abandon();
    }
  }

  /** Starts a pass that the caller pulls. It buffers what the stages make of one source value. */
  public Cursor open() {
    if (stages.isEmpty()) {
      return source.get();
    }
    Deque<Value> ready = new ArrayDeque<>();
    Pass pass = new Pass(ready::add);
    return new Cursor() {
      @Override
      public @Nullable Value next() {
        while (ready.isEmpty() && pass.step()) {
          Guard.poll();
        }
        return ready.poll();
      }

      @Override
      public void close() {
        pass.finish();
      }

      @Override
      public void abandon() {
        pass.abandon();
      }
    };
  }

  /** Moves values from the source into the stages. */
  private final class Pass {
    private final Chain chain;
    private @Nullable Cursor cursor;
    private boolean over;

    Pass(Receiver last) {
      chain = new Chain(stages, last);
    }

    /** Moves one value, and says whether there may be another. */
    boolean step() {
      if (!over && chain.wantsMore()) {
        if (cursor == null) {
          cursor = source.get();
        }
        Value value = cursor.next();
        if (value != null && chain.accept(value)) {
          return true;
        }
      }
      finish();
      return false;
    }

    void finish() {
      if (!over) {
        over = true;
        if (cursor != null) {
          cursor.close();
        }
        chain.end();
      }
    }

    void abandon() {
      if (!over && cursor != null) {
        cursor.abandon();
      }
      over = true;
    }
  }

  @Override
  public ValueKind kind() {
    return finite ? ValueKind.LIST : ValueKind.STREAM;
  }
}
