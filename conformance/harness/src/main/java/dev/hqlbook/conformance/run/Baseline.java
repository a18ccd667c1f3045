package dev.hqlbook.conformance.run;

import dev.hqlbook.conformance.book.SourceText;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The examples that an engine is known to fail or skip. {@link BaselineFile} is its stored form.
 *
 * @param conditions null if they were not recorded, as in version 1; then skips were not either
 * @param closingComments the {@code #} lines below the last entry
 */
public record Baseline(
    @Nullable Conditions conditions, List<Entry> entries, List<String> closingComments) {
  /** Nothing is known. */
  public static final Baseline EMPTY = new Baseline(null, List.of(), List.of());

  /**
   * How the run was made that wrote a baseline.
   *
   * @param allowances as {@link Allowances#lines} gives them
   */
  public record Conditions(Set<String> features, List<String> allowances) {}

  /**
   * What is known of one example, or of all that a glob matches.
   *
   * @param kinds the verdicts that it accepts: one, or those of {@link #FLAKY}
   * @param line where the file lists it
   * @param comments the {@code #} lines above it, which move with it
   */
  public record Entry(
      ExampleIdentity example,
      Set<Verdict.Kind> kinds,
      String reason,
      int line,
      List<String> comments) {
    /** An example that may pass, or fail in any way. */
    static final Set<Verdict.Kind> FLAKY =
        Set.copyOf(EnumSet.complementOf(EnumSet.of(Verdict.Kind.SKIPPED)));

    /** The word for its kinds. */
    public String label() {
      return kinds.equals(FLAKY) ? "flaky" : kinds.iterator().next().label();
    }

    boolean accepts(Verdict.Kind kind) {
      return kinds.contains(kind);
    }

    boolean isGlob() {
      return example.fingerprint().isEmpty()
          && (example.id().contains("*") || example.id().contains("?"));
    }
  }

  /** Reads a file of any version, or reports its first wrong line. */
  public static Baseline read(Path file) {
    return BaselineFile.parse(SourceText.read(file));
  }

  /** The content of the file. */
  public String text() {
    return BaselineFile.write(this);
  }
}
