package dev.hqlbook.conformance.engine;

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
 */
public record Setup(Map<String, Bytes> files, Set<String> needs, Duration timeout, String command) {
  /** A session whose real programs, if any, do not call the engine. */
  public Setup(Map<String, Bytes> files, Set<String> needs, Duration timeout) {
    this(files, needs, timeout, "");
  }
}
