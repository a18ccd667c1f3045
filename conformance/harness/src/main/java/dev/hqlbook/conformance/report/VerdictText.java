package dev.hqlbook.conformance.report;

import dev.hqlbook.conformance.run.Mismatch;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Verdict;

/** The words for a verdict, which all reports share. */
public final class VerdictText {
  private VerdictText() {}

  /** One line that says what went wrong first, or why the example was skipped. */
  public static String headline(Result result) {
    Verdict verdict = result.verdict();
    if (verdict instanceof Verdict.Differed differed) {
      return differed.mismatches().get(0).summary();
    }
    if (verdict instanceof Verdict.Broke broke) {
      return name(broke) + ": " + broke.reason().lines().findFirst().orElse("");
    }
    return verdict instanceof Verdict.Skipped skipped ? skipped.reason() : "passed";
  }

  /** All that went wrong, each thing under its {@code file:line}; empty if nothing did. */
  public static String of(Result result) {
    StringBuilder text = new StringBuilder();
    if (result.verdict() instanceof Verdict.Differed differed) {
      for (Mismatch mismatch : differed.mismatches()) {
        text.append(
            result.fileOf(mismatch) + ":" + mismatch.line() + ": " + mismatch.summary() + "\n");
        text.append(mismatch.diff());
      }
    } else if (result.verdict() instanceof Verdict.Broke broke) {
      text.append(result.file() + ":" + broke.line() + ": " + name(broke) + ": ");
      text.append(broke.reason().stripTrailing()).append('\n');
    }
    return text.toString();
  }

  private static String name(Verdict.Broke broke) {
    return broke.kind() == Verdict.Kind.PROTOCOL ? "protocol error" : broke.kind().label();
  }
}
