package dev.hqlbook.conformance.book;

import java.util.LinkedHashSet;
import java.util.Set;

/** Collects the errors of a book, so that one run reports them all. */
final class BookErrors {
  private final Set<String> messages = new LinkedHashSet<>();

  /** Runs the action, records its error if it throws one, and returns whether it succeeded. */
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

  /** Throws the collected errors as one exception, a line each, if there are any. */
  void raise() {
    if (!messages.isEmpty()) {
      throw new BookException(String.join("\n", messages));
    }
  }
}
