package dev.hqlbook.diagnostic;

/** Unwinds a program whose host asked it to stop. Files are closed on the way; it is no failure. */
public final class Stopped extends RuntimeException {
  /** Made without a stack trace, which nobody reads. */
  public Stopped() {
    super("stopped", null, false, false);
  }
}
