package dev.hqlbook.conformance.run;

import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.include.Location;
import org.jspecify.annotations.Nullable;

/** Moves the lines of a verdict from a chapter's expanded text to the files that hold them. */
final class Placement {
  private Placement() {}

  static Verdict of(Verdict verdict, Example example) {
    if (verdict instanceof Verdict.Differed differed) {
      return new Verdict.Differed(
          differed.mismatches().stream().map(mismatch -> of(mismatch, example)).toList());
    }
    if (verdict instanceof Verdict.Broke broke) {
      // A step in another file than its example's opening fence is reported at that fence.
      Location step = example.origins().of(broke.line());
      int line = otherFile(step, example) == null ? step.line() : example.location().line();
      return new Verdict.Broke(broke.kind(), line, broke.reason());
    }
    return verdict;
  }

  private static Mismatch of(Mismatch mismatch, Example example) {
    Location at = example.origins().of(mismatch.line());
    return new Mismatch(
        mismatch.part(), otherFile(at, example), at.line(), mismatch.summary(), mismatch.diff());
  }

  private static @Nullable String otherFile(Location at, Example example) {
    return at.file().equals(example.location().file()) ? null : at.file().toString();
  }
}
