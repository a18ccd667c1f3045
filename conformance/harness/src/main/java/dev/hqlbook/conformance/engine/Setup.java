package dev.hqlbook.conformance.engine;

import java.nio.file.attribute.PosixFilePermission;
import java.time.Duration;
import java.util.Map;
import java.util.Set;

/**
 * How a session starts.
 *
 * @param files the working directory's content, in the form of {@link PathWorkspace#snapshot}
 * @param needs the features that the example uses; with none, {@link Session#run} and files suffice
 * @param timeout the longest that any one call on the session may take
 * @param command the name under which real programs find the engine; empty for none
 * @param guest whether the engine is another than the book's own, which commands may go past
 * @param modes the permissions of some of the files, for an engine that has a real directory
 * @param variables more variables for a real shell
 */
public record Setup(
    Map<String, Bytes> files,
    Set<String> needs,
    Duration timeout,
    String command,
    boolean guest,
    Map<String, Set<PosixFilePermission>> modes,
    Map<String, String> variables) {
  /** A session whose real programs, if any, do not call the engine. */
  public Setup(Map<String, Bytes> files, Set<String> needs, Duration timeout) {
    this(files, needs, timeout, "", false, Map.of(), Map.of());
  }
}
