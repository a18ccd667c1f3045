package dev.hqlbook.conformance.smoke;

import dev.hqlbook.conformance.book.Escapes;
import dev.hqlbook.conformance.engine.EngineFailure;
import java.io.IOException;

/**
 * The outcome of one check.
 *
 * @param claim what should hold
 * @param detail if it does not, what happened and what to do
 */
public record Finding(String claim, boolean holds, String detail) {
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
        ? new Finding(claim, true, "")
        : new Finding(claim, false, Escapes.forLog(fault.stripTrailing()) + "\n" + advice);
  }

  /** The lines to print. */
  public String text() {
    return holds ? "ok    " + claim + "\n" : "FAIL  " + claim + "\n" + detail.indent(6);
  }
}
