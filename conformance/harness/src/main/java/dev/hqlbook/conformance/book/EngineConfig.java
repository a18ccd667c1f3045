package dev.hqlbook.conformance.book;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How to reach an engine, and what to allow for when judging it.
 *
 * @param commandLine the program and its first arguments, quoted as for a shell; empty in process
 * @param directory where relative paths in the command line start: the folder of the file that
 *     named the engine, or the user's working directory
 * @param features replaces the features that the engine would have, unless null
 * @param locationsOnly let the wording of diagnostics differ
 * @param patterns how to read its diagnostics; null if as the book's
 * @param ignoreFiles globs of the paths that it may change in any example
 */
public record EngineConfig(
    String name,
    Kind kind,
    String commandLine,
    Path directory,
    @Nullable Set<String> features,
    Map<String, String> environment,
    boolean locationsOnly,
    @Nullable DiagnosticParts patterns,
    List<Rewrite> rewrites,
    List<String> ignoreFiles) {
  /** The ways to reach an engine. */
  public enum Kind {
    IN_PROCESS,
    COMMAND,
    PORT
  }

  /** A change to what the engine printed, made before the comparison. */
  public record Rewrite(boolean stdout, boolean stderr, Pattern pattern, String replacement) {}

  /** An engine with no settings but its command line. */
  public static EngineConfig of(String name, Kind kind, String commandLine, Path directory) {
    return new EngineConfig(
        name, kind, commandLine, directory, null, Map.of(), false, null, List.of(), List.of());
  }

  /** This engine, with these features in place of any others. */
  public EngineConfig withFeatures(Set<String> declared) {
    return new EngineConfig(
        name,
        kind,
        commandLine,
        directory,
        declared,
        environment,
        locationsOnly,
        patterns,
        rewrites,
        ignoreFiles);
  }

  /** This engine, with diagnostics compared by location or else verbatim. */
  public EngineConfig withLocationsOnly(boolean only) {
    return new EngineConfig(
        name,
        kind,
        commandLine,
        directory,
        features,
        environment,
        only,
        patterns,
        rewrites,
        ignoreFiles);
  }
}
