package dev.hqlbook.format;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.stream.Part;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Value;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The documents of an input or, if its one document is an array, that array's members. See {@code
 * book/io/formats-json.md}.
 */
public final class ArrayMembers implements Cursor {
  private final Cursor documents;
  private Iterator<Value> held = Collections.emptyIterator();
  private boolean begun;
  private boolean inParts;

  /** Whether the values are an array's members. */
  private boolean ended;

  public ArrayMembers(Cursor documents) {
    this.documents = documents;
  }

  @Override
  public @Nullable Value next() {
    if (!begun) {
      begun = true;
      Value first = documents.next();
      if (!(first instanceof ListValue array)) {
        return first;
      }
      Value second = documents.next();
      ended = second == null;
      held = (second == null ? array.items() : List.of(first, second)).iterator();
    }
    return held.hasNext() ? held.next() : ended ? null : documents.next();
  }

  /** The first part fails if it might begin with an array, so that {@link #next} decides. */
  @Override
  public @Nullable Part nextPart() {
    Part part = documents.nextPart();
    if (part == null || inParts) {
      return part;
    }
    inParts = true;
    return new Part() {
      @Override
      public Cursor open() {
        List<Value> values = Flow.live(part::open).toList();
        if (values.isEmpty() || values.get(0) instanceof ListValue) {
          throw new Failure(Kind.SHAPE_MISMATCH, "the input may be one array");
        }
        return Cursor.over(values.iterator());
      }

      @Override
      public void commit() {
        begun = true;
        part.commit();
      }

      @Override
      public boolean isLast() {
        return part.isLast();
      }
    };
  }

  @Override
  public long line() {
    return ended || held.hasNext() ? 0 : documents.line();
  }

  @Override
  public void close() {
    documents.close();
  }
}
