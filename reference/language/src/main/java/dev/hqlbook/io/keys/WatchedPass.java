package dev.hqlbook.io.keys;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.stream.Part;
import dev.hqlbook.value.Value;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Shows a {@link KeyWatch} the documents of one pass over one input. It costs nothing once each key
 * has been seen, which is mostly at the first document.
 *
 * <p>A plan reads in parts, and leaves out the keys that the program does not name. If a key is
 * missing then, the first documents are read again whole, so that the warning is the same.
 */
public final class WatchedPass {
  /** Only the first documents of an input are searched for similar keys. */
  public static final int MOST_DOCUMENTS = 1000;

  private final KeyWatch watch;
  private final FormatInput input;
  private final Supplier<Cursor> again;
  private final List<List<String>> unseen;
  private boolean begun;
  private int toSearch;

  /** {@code again} begins another pass over the input, with all its keys. */
  public WatchedPass(KeyWatch watch, FormatInput input, Supplier<Cursor> again) {
    this.watch = watch;
    this.input = input;
    this.again = again;
    this.unseen = watch.unseen();
  }

  /** Takes the next document, or null at the end. */
  public void saw(@Nullable Value document) {
    begin();
    if (document == null || unseen.isEmpty()) {
      return;
    }
    List<List<String>> seen = takeSeen(unseen, document);
    if (!seen.isEmpty()) {
      watch.saw(seen);
    }
    if (toSearch == 0 || unseen.isEmpty()) {
      return;
    } else if (input.onlyKeys() != null && unseen.stream().anyMatch(path -> path.size() == 1)) {
      searchAgain();
    } else {
      toSearch--;
      watch.search(document);
    }
  }

  public boolean hasSeenAll() {
    return unseen.isEmpty();
  }

  /** The part, whose documents count once it is committed. */
  public Part watching(Part part) {
    if (begun && unseen.isEmpty()) {
      return part;
    }
    List<List<String>> sought = new ArrayList<>(unseen);
    List<List<String>> seen = new ArrayList<>();
    return new Part() {
      @Override
      public Cursor open() {
        Cursor documents = part.open();
        return new Cursor() {
          @Override
          public @Nullable Value next() {
            Value document = documents.next();
            if (document != null && !sought.isEmpty()) {
              seen.addAll(takeSeen(sought, document));
            }
            return document;
          }

          @Override
          public void close() {
            documents.close();
          }
        };
      }

      @Override
      public void commit() {
        part.commit();
        begin();
        watch.saw(seen);
        unseen.retainAll(watch.unseen());
        if (toSearch > 0 && !unseen.isEmpty()) {
          searchAgain();
        }
      }

      @Override
      public boolean isLast() {
        return part.isLast();
      }
    };
  }

  private void begin() {
    if (begun) {
      return;
    }
    begun = true;
    List<String> columns = input.columns();
    if (columns != null) {
      List<String> keys = new ArrayList<>(columns);
      if (input.nameKey() != null) {
        keys.add(input.nameKey());
      }
      watch.settle(input.origin(), keys);
      watch.saw(unseen.stream().filter(path -> path.size() == 1).toList());
      unseen.removeIf(path -> path.size() == 1 || !keys.contains(path.get(0)));
    }
    toSearch = watch.searches(input.origin()) ? MOST_DOCUMENTS : 0;
  }

  /** Removes the paths that the document has, and gives them. */
  private static List<List<String>> takeSeen(List<List<String>> paths, Value document) {
    List<List<String>> seen = List.of();
    for (int i = paths.size() - 1; i >= 0; i--) {
      if (KeyWatch.has(document, paths.get(i))) {
        seen = seen.isEmpty() ? new ArrayList<>() : seen;
        seen.add(paths.remove(i));
      }
    }
    return seen;
  }

  private void searchAgain() {
    toSearch = 0;
    try (Cursor documents = again.get()) {
      for (int i = 0; i < MOST_DOCUMENTS; i++) {
        Value document = documents.next();
        if (document == null) {
          return;
        }
        watch.search(document);
      }
    } catch (Failure | UncheckedIOException metByThePassItself) {
      // The documents before the fault have been searched.
    }
  }
}
