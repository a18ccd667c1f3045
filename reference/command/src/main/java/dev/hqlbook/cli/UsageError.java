package dev.hqlbook.cli;

import dev.hqlbook.diagnostic.NearestName;

/** A usage error, which ends a command with {@code hql: MESSAGE}. */
final class UsageError extends RuntimeException {
  private final int status;

  private UsageError(int status, String message) {
    super(message, null, false, false);
    this.status = status;
  }

  /** The command line is wrong. */
  static UsageError usage(String message) {
    return new UsageError(2, message);
  }

  /** The command cannot be carried out. */
  static UsageError fault(String message) {
    return new UsageError(1, message);
  }

  /** A question that names the nearest known word, or else {@code otherwise}. */
  static String suggest(String word, Iterable<String> known, String otherwise) {
    String nearest = NearestName.nearest(word, known);
    return nearest == null ? otherwise : "did you mean `" + nearest + "`?";
  }

  int status() {
    return status;
  }
}
