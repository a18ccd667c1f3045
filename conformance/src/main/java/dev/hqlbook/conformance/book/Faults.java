package dev.hqlbook.conformance.book;

import java.util.LinkedHashSet;
import java.util.Set;

/** Gathers the faults of a book, so that the author hears of all in one run. */
final class Faults {
  private final Set<String> messages = new LinkedHashSet<>();

  /** Does a piece of reading, and says whether it went without a fault. */
  boolean during(Runnable reading) {
    try {
      reading.run();
      return true;
    } catch (BookException e) {
      add(e);
      return false;
    }
  }

  void add(BookException fault) {
    messages.add(String.valueOf(fault.getMessage()));
  }

  /** Throws them as one, a line each, if there are any. */
  void raise() {
    if (!messages.isEmpty()) {
      throw new BookException(String.join("\n", messages));
    }
  }
}
