package dev.hqlbook.conformance.engine.command;

import dev.hqlbook.conformance.engine.EngineFailure;
import dev.hqlbook.conformance.engine.EngineFailure.Kind;
import java.util.Set;
import java.util.function.Supplier;

/** Tells death by a signal from an exit ({@code book/harness/engines.md}). */
final class Signals {
  // Java, like the shells, reports death by signal N as status 128 + N.
  private static final int SIGNALLED = 128;
  static final int PIPE_STATUS = SIGNALLED + 13;
  static final int TERM_STATUS = SIGNALLED + 15;
  private static final int LAST_SIGNAL = 64;

  /** ILL, TRAP, ABRT, BUS, FPE, KILL and SEGV, whose statuses no program gives of its own will. */
  private static final Set<Integer> FATAL = Set.of(4, 5, 6, 7, 8, 9, 11);

  private Signals() {}

  /** Reports a status above 128 as a crash, unless it is meant and no fault's. */
  static void refuse(int status, boolean meant, Supplier<String> printed) {
    int signal = status - SIGNALLED;
    if (FATAL.contains(signal)) {
      throw new EngineFailure(Kind.CRASH, "killed by signal " + signal + printed.get());
    }
    if (signal > 0 && signal <= LAST_SIGNAL && !meant) {
      String doubt = "; if the engine means to exit so, write [exit " + status + "]";
      throw new EngineFailure(Kind.CRASH, "killed by signal " + signal + doubt + printed.get());
    }
  }
}
