package dev.hqlbook.conformance.run;

import java.util.List;
import java.util.Locale;

/** How one example went. A broken engine is not a wrong answer, and a skip is not a pass. */
public sealed interface Verdict {
  /** The kinds of verdict, as baselines and reports name them. */
  enum Kind {
    PASSED,
    MISMATCH,
    CRASH,
    TIMEOUT,
    FLOOD,
    PROTOCOL,
    SKIPPED;

    /** The name in lower case. */
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }

    /** Whether it counts as a failure. */
    public boolean failed() {
      return this != PASSED && this != SKIPPED;
    }
  }

  /** Its kind. */
  Kind kind();

  /** The engine did as the book says. */
  record Passed() implements Verdict {
    @Override
    public Kind kind() {
      return Kind.PASSED;
    }
  }

  /** The engine answered otherwise, in at least one way. */
  record Differed(List<Mismatch> mismatches) implements Verdict {
    public Differed {
      mismatches = List.copyOf(mismatches);
    }

    @Override
    public Kind kind() {
      return Kind.MISMATCH;
    }
  }

  /** The engine crashed, hung, flooded or spoke nonsense, during the step at {@code line}. */
  record Broke(Kind kind, int line, String reason) implements Verdict {}

  /** The example was not run. */
  record Skipped(String reason) implements Verdict {
    @Override
    public Kind kind() {
      return Kind.SKIPPED;
    }
  }
}
