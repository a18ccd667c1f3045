package dev.hqlbook.conformance.book;

import java.util.List;
import java.util.regex.Pattern;

/**
 * How to tell a diagnostic from output.
 *
 * @param errors a line that starts so opens a diagnostic, and the command fails
 * @param warnings a line that starts so opens one that is no failure; these are tried first
 * @param parts what {@code diagnostics = "location"} compares
 * @param status the exit status of a command that fails
 */
public record DiagnosticPatterns(
    List<Pattern> errors, List<Pattern> warnings, DiagnosticParts parts, int status) {
  /** Whether the line opens a diagnostic of either kind. */
  public boolean opens(String line) {
    return starts(warnings, line) || starts(errors, line);
  }

  /** Whether the line opens a diagnostic that fails the command. */
  boolean fails(String line) {
    return !starts(warnings, line) && starts(errors, line);
  }

  private static boolean starts(List<Pattern> patterns, String line) {
    for (Pattern pattern : patterns) {
      if (pattern.matcher(line).lookingAt()) {
        return true;
      }
    }
    return false;
  }
}
