package dev.hqlbook.conformance.engine;

/** What a command printed, and its exit status. */
public record Output(Bytes stdout, Bytes stderr, int status) {
  /** Success in silence. */
  public static final Output NONE = new Output(Bytes.EMPTY, Bytes.EMPTY, 0);

  /** Success, with this on standard output. */
  public static Output of(Bytes stdout) {
    return new Output(stdout, Bytes.EMPTY, 0);
  }

  /** This output followed by the next, with the last status that is not zero. */
  public Output then(Output next) {
    return new Output(
        stdout.concat(next.stdout),
        stderr.concat(next.stderr),
        next.status == 0 ? status : next.status);
  }
}
