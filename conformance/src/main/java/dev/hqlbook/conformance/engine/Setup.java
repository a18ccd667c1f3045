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
 */
public record Setup(Map<String, Bytes> files, Set<String> needs, Duration timeout) {}
