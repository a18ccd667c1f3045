package dev.hqlbook.conformance.bless;

import dev.hqlbook.conformance.engine.Output;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Tells when a shell could not run a command at all, so that what it printed describes the machine
 * or a typing mistake, and not the tool ({@code book/harness/running.md}).
 */
final class ShellComplaints {
  private static final int NOT_EXECUTABLE = 126;
  private static final int NOT_FOUND = 127;

  /** As bash, dash and zsh word them. In a pipeline or a script, the status does not show them. */
  private static final Pattern COMPLAINT =
      Pattern.compile(
          "\\S+: command not found$|^\\S+: \\d+: .*: not found$|^\\S+:\\d+: command not found: "
              // What dash says of a missing command when a folder of PATH cannot be searched.
              + "|^\\S+: \\d+: (?:eval: )?\\S+: Permission denied$"
              + "|^\\S+: (?:eval: line \\d+: (?:syntax error|unexpected EOF)|\\d+: eval: Syntax error)"
              + "|^\\S+: line \\d+: warning: here-document|^\\(eval\\):\\d+: (?:parse error|unmatched)");

  private ShellComplaints() {}

  /** The complaint in an output, unless the book expects one there. */
  static Optional<String> unexpected(Output expected, Output printed) {
    return of(expected).isPresent() ? Optional.empty() : of(printed);
  }

  private static Optional<String> of(Output output) {
    Optional<String> line =
        (output.stderr().text() + "\n" + output.stdout().text())
            .lines()
            .filter(text -> text.length() < 1000 && COMPLAINT.matcher(text).find())
            .findFirst();
    boolean byStatus = output.status() == NOT_FOUND || output.status() == NOT_EXECUTABLE;
    return line.isEmpty() && byStatus ? Optional.of("status " + output.status()) : line;
  }
}
