package dev.hqlbook.session;

import dev.hqlbook.builtin.RunOptions;
import dev.hqlbook.diagnostic.Severity;
import dev.hqlbook.format.Format;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a session runs programs and shows what comes of them.
 *
 * @param folder where relative paths start, from the working directory; empty for that itself
 * @param result the format of the result, or null to show none
 * @param compact whether a JSON result takes one line for each document
 * @param jsonDiagnostics whether diagnostics are lines of JSON
 * @param level the lowest severity that is shown
 * @param moduleRoots the directories given as {@code --modules}
 * @param failsOnErr whether a result of {@code err(…)} fails the run, as a script's does
 */
public record DriverOptions(
    RunOptions invocation,
    String folder,
    @Nullable Format result,
    boolean compact,
    boolean jsonDiagnostics,
    Severity level,
    List<String> moduleRoots,
    boolean failsOnErr) {
  /** The same, but showing no result. */
  public DriverOptions withoutResult() {
    return new DriverOptions(
        invocation, folder, null, compact, jsonDiagnostics, level, moduleRoots, failsOnErr);
  }

  /** The same, on a host that has files at URLs. */
  DriverOptions withUrls() {
    return new DriverOptions(
        invocation.withUrls(),
        folder,
        result,
        compact,
        jsonDiagnostics,
        level,
        moduleRoots,
        failsOnErr);
  }
}
