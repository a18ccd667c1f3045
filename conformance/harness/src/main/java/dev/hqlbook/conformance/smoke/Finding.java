package dev.hqlbook.conformance.smoke;

import dev.hqlbook.conformance.book.Escapes;
import dev.hqlbook.conformance.engine.EngineFailure;
import java.io.IOException;

/**
 * The outcome of one check.
 *
 * @param claim what should hold
 * @param detail unless it holds, what happened and what to do
 */
public record Finding(String claim, Outcome outcome, String detail) {
  /** How a check went. */
  public enum Outcome {
    HOLDS,
    FAILS,
    /** The engine lacks what the check's programs use, so they say nothing of the connection. */
    UNKNOWN
  }

  /** Whether the claim was shown to hold. */
  public boolean holds() {
    return outcome == Outcome.HOLDS;
  }

  /** A check, which says what is wrong, or nothing. */
  interface Check {
    String fault() throws IOException;
  }

  /** Runs a check; the advice follows whatever goes wrong. */
  static Finding of(String claim, String advice, Check check) {
    String fault;
    try {
      fault = check.fault();
    } catch (EngineFailure e) {
      fault = e.reason();
    } catch (IOException e) {
      fault = String.valueOf(e.getMessage());
    }
    return fault.isEmpty()
        ? new Finding(claim, Outcome.HOLDS, "")
        : new Finding(claim, Outcome.FAILS, Escapes.forLog(fault.stripTrailing()) + "\n" + advice);
  }

  /** The lines to print. */
  public String text() {
    return switch (outcome) {
      case HOLDS -> "ok    " + claim + "\n";
      case FAILS -> "FAIL  " + claim + "\n" + detail.indent(6);
      case UNKNOWN -> "?     " + claim + "\n" + detail.indent(6);
    };
  }
}
