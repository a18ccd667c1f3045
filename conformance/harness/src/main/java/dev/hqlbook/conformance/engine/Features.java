package dev.hqlbook.conformance.engine;

import java.util.List;

/**
 * The features that the harness knows; a book may add its own ({@code book/harness/engines.md}).
 */
public final class Features {
  /** A program can be started, sent input, closed and killed. */
  public static final String LIVE = "live";

  /** The engine knows when a live program has nothing left to do. */
  public static final String IDLE = "idle";

  /** The clock starts at {@link Session#START_TIME} and moves only when it is told to. */
  public static final String CLOCK = "clock";

  /** The disk can be made to fill up. */
  public static final String FAULTS = "faults";

  /** Absolute and {@code ..} paths stay within the example's own file system. */
  public static final String SANDBOX = "sandbox";

  /** Real programs other than the engine can run in the example's directory. */
  public static final String PROGRAMS = "programs";

  /** The engine follows the rules that this book adds to HQL, or states differently. */
  public static final String EXTENDED = "extended";

  /** Those that are about the session, and not about the language. */
  public static final List<String> OF_SESSIONS =
      List.of(LIVE, IDLE, CLOCK, FAULTS, SANDBOX, PROGRAMS);

  private Features() {}
}
