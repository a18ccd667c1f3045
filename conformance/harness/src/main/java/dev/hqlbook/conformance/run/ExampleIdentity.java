package dev.hqlbook.conformance.run;

import dev.hqlbook.conformance.book.Book;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Which example a verdict or a baseline entry is about.
 *
 * @param id where it stood, which changes when examples are inserted above it
 * @param fingerprint what it held; empty if that was not recorded
 */
public record ExampleIdentity(String id, String fingerprint) {
  /** The identities of a book's examples, with a prefix before each id. */
  public static List<ExampleIdentity> all(Book book, String prefix) {
    return book.examples().stream()
        .map(e -> new ExampleIdentity(prefix + e.id(), book.fingerprint(e)))
        .toList();
  }

  /** The identities of all examples of a run's books. */
  public static List<ExampleIdentity> all(List<Book> books) {
    return books.stream()
        .flatMap(book -> all(book, Selection.prefix(books, book)).stream())
        .toList();
  }

  /** The part of the id that names the chapter. */
  public String chapter() {
    return id.substring(0, Math.max(0, id.lastIndexOf('#')));
  }

  /**
   * Pairs each earlier example with the one of its chapter that has its content now. Of equal ones,
   * that with the same id comes first. Where a fingerprint is unknown, only the id can tell.
   */
  public static Map<ExampleIdentity, ExampleIdentity> follow(
      Collection<ExampleIdentity> earlier, Collection<ExampleIdentity> now) {
    Map<ExampleIdentity, ExampleIdentity> pairs = new HashMap<>();
    Map<String, ExampleIdentity> free = new LinkedHashMap<>();
    now.forEach(example -> free.put(example.id, example));
    for (ExampleIdentity old : earlier) {
      if (free.remove(old.id, old)) {
        pairs.put(old, old);
      }
    }
    Map<String, Deque<ExampleIdentity>> byContent = new HashMap<>();
    free.values()
        .forEach(
            example ->
                byContent
                    .computeIfAbsent(example.content(), key -> new ArrayDeque<>())
                    .add(example));
    for (ExampleIdentity old : earlier) {
      Deque<ExampleIdentity> equal = byContent.get(old.content());
      if (!old.fingerprint.isEmpty()
          && !pairs.containsKey(old)
          && equal != null
          && !equal.isEmpty()) {
        free.remove(equal.element().id);
        pairs.put(old, equal.remove());
      }
    }
    for (ExampleIdentity old : earlier) {
      ExampleIdentity same = free.get(old.id);
      if (same != null
          && !pairs.containsKey(old)
          && (old.fingerprint.isEmpty() || same.fingerprint.isEmpty())) {
        free.remove(old.id);
        pairs.put(old, same);
      }
    }
    return pairs;
  }

  private String content() {
    return chapter() + "#" + fingerprint;
  }
}
