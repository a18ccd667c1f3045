package dev.hqlbook.conformance.smoke;

import dev.hqlbook.conformance.book.Step;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.run.Verdict;
import dev.hqlbook.conformance.smoke.Topic.Focus;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Tells a failure that a bad connection explains from one that an unfinished engine does. An engine
 * that refuses a program, or answers it wrongly, is not blamed.
 *
 * @param bare what the engine prints for a step without its input, files and variables, if it ends
 */
record Symptoms(Focus focus, Function<Step, Optional<Output>> bare) {
  private static final Pattern USAGE = Pattern.compile("(?im)^usage:");
  private static final Pattern NO_FILE = Pattern.compile("(?i)no such file|NoSuchFile|ENOENT");

  /** What text beyond ASCII turns into in another encoding: other such text, or question marks. */
  private static final Pattern BEYOND_ASCII = Pattern.compile("[^\\x00-\\x7f]|\\?");

  /**
   * Whether output that differs clears the connection all the same, as an error in other words
   * does.
   */
  boolean clear(Step step, Output actual) {
    return focus == Focus.ERRORS
        && !step.pipeline().showsFiles()
        && actual.status() != 0
        && actual.status() == step.expected().output().status()
        && !actual.stderr().isEmpty()
        && actual.stdout().isEmpty();
  }

  /** Whether the way in which an engine broke points to the connection. */
  boolean explain(Verdict.Broke broke) {
    return broke.kind() == Verdict.Kind.PROTOCOL
        || (broke.kind() == Verdict.Kind.TIMEOUT
            && Set.of(Focus.START, Focus.INPUT, Focus.FEATURE).contains(focus));
  }

  /** Whether what the first step that differed printed points to the connection. */
  boolean explain(Step step, Output actual) {
    Output expected = step.expected().output();
    if (step.pipeline().showsFiles()) {
      // The engine took the program without complaint, and yet its file is not there.
      return focus == Focus.WRITTEN_FILES && actual.status() != 0;
    }
    String error = actual.stderr().text();
    return isDamaged(expected, actual)
        || switch (focus) {
          case START ->
              both(actual).isEmpty()
                  || USAGE.matcher(both(actual)).find()
                  || NO_FILE.matcher(error).find()
                  || hasNoise(expected, actual);
          case INPUT ->
              NO_FILE.matcher(error).find()
                  || (actual.status() == 0 && bare.apply(step).equals(Optional.of(actual)));
          case ERRORS ->
              expected.status() != 0 && (actual.status() == 0 ? !error.isEmpty() : error.isEmpty());
          case TEXT, WRITTEN_FILES, FEATURE -> false;
        };
  }

  /** Whether it is the right text, but for its encoding, line ends, streams or status. */
  private static boolean isDamaged(Output expected, Output actual) {
    return !both(actual).isEmpty() && essence(expected).equals(essence(actual));
  }

  /** Whether the right lines came among others, such as a build tool's. */
  private static boolean hasNoise(Output expected, Output actual) {
    return actual.status() == 0
        && ("\n" + actual.stdout().text()).contains("\n" + expected.stdout().text());
  }

  private static String essence(Output output) {
    return BEYOND_ASCII.matcher(both(output)).replaceAll("").replace("\r", "").stripTrailing();
  }

  private static String both(Output output) {
    return output.stdout().text() + output.stderr().text();
  }
}
