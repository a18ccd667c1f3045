package dev.hqlbook.cli;

import dev.hqlbook.diagnostic.Spelling;

/** A usage error, which ends a command with {@code hql: MESSAGE}. */
final class Refusal extends RuntimeException {
  private final int status;

  private Refusal(int status, String message) {
    super(message, null, false, false);
    this.status = status;
  }

  /** The command line is wrong. */
  static Refusal usage(String message) {
    return new Refusal(2, message);
  }

  /** The command cannot be carried out. */
  static Refusal fault(String message) {
    return new Refusal(1, message);
  }

  /** A question that names the nearest known word, or else {@code otherwise}. */
  static String suggest(String word, Iterable<String> known, String otherwise) {
    String nearest = Spelling.nearest(word, known);
    return nearest == null ? otherwise : "did you mean `" + nearest + "`?";
  }

  int status() {
    return status;
  }
}
