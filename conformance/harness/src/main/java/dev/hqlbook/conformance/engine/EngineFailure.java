package dev.hqlbook.conformance.engine;

/**
 * A crash, timeout, flood or protocol error of the engine. It fails one example, and the run goes
 * on ({@code book/harness/engines.md}).
 */
public final class EngineFailure extends RuntimeException {
  /** How the engine broke. */
  public enum Kind {
    /** It died by a signal or an exception, or could not be started. */
    CRASH,
    /** It did not finish in time. */
    TIMEOUT,
    /** It printed more than {@link Session#OUTPUT_LIMIT}. */
    FLOOD,
    /** Its reply made no sense. */
    PROTOCOL
  }

  private final Kind kind;

  /** The reason is shown to the user as it is, and may have several lines. */
  public EngineFailure(Kind kind, String reason) {
    super(reason, null, false, false);
    this.kind = kind;
  }

  /** How the engine broke. */
  public Kind kind() {
    return kind;
  }

  /** What happened, in words. */
  public String reason() {
    return String.valueOf(getMessage());
  }
}
