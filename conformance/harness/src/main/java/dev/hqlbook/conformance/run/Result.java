package dev.hqlbook.conformance.run;

/**
 * The verdict on one example.
 *
 * @param id the example's; in a run of several books, with its book's folder in front
 * @param fingerprint the example's; empty in a report of version 1
 * @param invalid whether the example is one that must fail; not known without a fingerprint
 * @param level the lowest level that holds the example; empty if its book has none
 * @param file the file of its first line, from the directory where the run was started
 * @param line the example's first line
 * @param micros how long it took
 */
public record Result(
    String id,
    String fingerprint,
    boolean invalid,
    String level,
    String file,
    int line,
    Verdict verdict,
    long micros) {
  /** Which example it is about. */
  public ExampleIdentity identity() {
    return new ExampleIdentity(id, fingerprint);
  }

  /** The same under another id. */
  public Result named(String other) {
    return new Result(other, fingerprint, invalid, level, file, line, verdict, micros);
  }

  /** The part of the id that names the chapter. */
  public String chapter() {
    return identity().chapter();
  }

  /** The file that holds the line of one of its mismatches. */
  public String fileOf(Mismatch mismatch) {
    return mismatch.file() == null ? file : mismatch.file();
  }

  /** The file of the {@link #faultLine}. */
  public String faultFile() {
    return verdict instanceof Verdict.Differed differed
        ? fileOf(differed.mismatches().get(0))
        : file;
  }

  /** The line to look at: that of the first thing that went wrong, or else the example's. */
  public int faultLine() {
    if (verdict instanceof Verdict.Differed differed) {
      return differed.mismatches().get(0).line();
    }
    return verdict instanceof Verdict.Broke broke ? broke.line() : line;
  }
}
