package dev.hqlbook.stream;

import dev.hqlbook.value.Data;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.storage.GrowingList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Concatenates sequences or streams lazily. Nested concatenations are flattened, so none is deep.
 * See {@code book/language/streams.md}.
 */
public final class Concatenation implements Supplier<Cursor> {
  private static final int SHORT_ROW = 32;

  private final List<Value> parts;

  private Concatenation(List<Value> parts) {
    this.parts = parts;
  }

  /** A list if both are lists, and otherwise lazy. */
  public static Elements of(Elements front, Elements back) {
    if (front instanceof ListValue a && back instanceof ListValue b) {
      return new ListValue(GrowingList.concat(a.items(), b.items(), Concatenation::isPlainRow));
    }
    return Flow.live(
        new Concatenation(GrowingList.concat(partsOf(front), partsOf(back), part -> false)));
  }

  /** Looks into a short list too, so that a stored list of pairs still grows in constant time. */
  private static boolean isPlainRow(Value value) {
    return Data.isPlainAtAGlance(value)
        || (value instanceof ListValue row
            && row.items().size() <= SHORT_ROW
            && row.items().stream().allMatch(Data::isPlainAtAGlance));
  }

  private static List<Value> partsOf(Elements elements) {
    return elements instanceof Flow flow && flow.bareSource() instanceof Concatenation joined
        ? joined.parts
        : List.of(elements);
  }

  @Override
  public Cursor get() {
    Iterator<Value> rest = parts.iterator();
    return new Cursor() {
      private Cursor current = Cursor.EMPTY;

      @Override
      public @Nullable Value next() {
        Value value = current.next();
        while (value == null && rest.hasNext()) {
          close();
          current = Flow.of((Elements) rest.next()).open();
          value = current.next();
        }
        return value;
      }

      @Override
      public void close() {
        Cursor finished = current;
        current = Cursor.EMPTY;
        finished.close();
      }

      @Override
      public void abandon() {
        current.abandon();
      }
    };
  }
}
