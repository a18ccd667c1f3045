package dev.hqlbook.io;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.format.DocumentWriter;
import dev.hqlbook.io.feed.Waiter;
import dev.hqlbook.io.fs.IoAction;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.value.Value;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Writes one document per value to a destination, in batches of whole documents. See {@code
 * book/io/writing.md}.
 */
public final class DocumentSink implements Sink, Waiter.Pending {
  /** Where the pieces go. */
  public interface Destination {
    /** Called just before the first value, or at the end if there is none. */
    DocumentWriter open() throws IOException;

    /** Looks at the path, and says whether the writer must end so that another can be opened. */
    default boolean watch() throws IOException {
      return false;
    }

    /** The program is about to wait, and every piece so far is out. */
    default void idle() throws IOException {}

    /** The values ended and every piece is out. */
    default void commit() throws IOException {}

    /** Releases the destination, whether or not it was opened or committed. */
    default void close() throws IOException {}
  }

  /** Keeps the pieces of several sinks on one destination in the order of their writing. */
  public static final class Turn {
    private @Nullable DocumentSink holder;

    public void pass(@Nullable DocumentSink next) {
      DocumentSink last = holder;
      holder = next;
      if (last != null && !last.equals(next)) {
        last.flush();
      }
    }
  }

  private final WriteRequest writing;
  private final String name;
  private final Turn turn;
  private final Destination destination;
  private @Nullable DocumentWriter writer;
  private boolean unflushed;
  private boolean broken;

  public DocumentSink(WriteRequest writing, String name, Turn turn, Destination destination) {
    this.writing = writing;
    this.name = name;
    this.turn = turn;
    this.destination = destination;
  }

  @Override
  public void write(Value value) {
    try {
      turn.pass(this);
      writer().write(value);
      unflushed = true;
    } catch (IOException e) {
      throw broke(e);
    }
  }

  @Override
  public @Nullable Fold encoder() {
    return writer == null ? null : writer.encoder();
  }

  @Override
  public void flush() {
    if (writer != null && unflushed) {
      unflushed = false;
      underAWait(writer::flush);
    }
  }

  @Override
  public void watch() {
    underAWait(
        () -> {
          if (destination.watch()) {
            writer().finish();
            writer = destination.open();
          }
        });
  }

  @Override
  public void idle() {
    underAWait(destination::idle);
  }

  @Override
  public void finish() {
    end(true);
  }

  @Override
  public void abandon() {
    end(false);
  }

  private void end(boolean whole) {
    try {
      try {
        if (!broken && (whole || writer != null)) {
          writer().finish();
        }
        if (!broken && whole) {
          destination.commit();
        }
      } finally {
        unflushed = false;
        writing.io().waiting().remove(this);
        destination.close();
      }
    } catch (IOException e) {
      if (!broken) {
        throw broke(e);
      }
    }
  }

  private DocumentWriter writer() throws IOException {
    if (writer == null) {
      writer = destination.open();
      writing.io().waiting().add(this);
    }
    return writer;
  }

  /** Runs a step for a read that waits, and places its failure at this write. */
  private void underAWait(IoAction step) {
    try {
      if (!broken) {
        step.run();
      }
    } catch (IOException e) {
      throw broke(e);
    } catch (Failure failure) {
      broken = true;
      throw writing.placed(failure);
    }
  }

  private Failure broke(IOException cause) {
    broken = true;
    return writing.placed(writing.io().unopened(name, cause));
  }
}
