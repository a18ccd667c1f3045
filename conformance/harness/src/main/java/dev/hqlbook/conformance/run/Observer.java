package dev.hqlbook.conformance.run;

import dev.hqlbook.conformance.book.Step;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.engine.Session;

/** Sees more of an example's run than its verdict tells. */
public interface Observer {
  /** Sees nothing. */
  Observer NONE = (step, output) -> {};

  /** A step printed this, which the book does not. */
  void differed(Step step, Output output);

  /** The example is over, and its session is still open. An engine that broke may not answer. */
  default void ended(Session session, boolean failed) {}
}
