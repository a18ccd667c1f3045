package dev.hqlbook.format;

import dev.hqlbook.stream.Cursor;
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

  @Override
  public void close() {
    documents.close();
  }
}
