package dev.hqlbook.conformance.engine;

import java.util.List;
import java.util.Map;

/**
 * One run of the engine's command.
 *
 * @param arguments those after the command's name
 * @param environment the fixed locale and time zone, and the command's {@code NAME=value} prefixes
 * @param input all of standard input
 * @param lineLimit the reader of standard output goes away after this many lines, as {@code head}
 *     does. An engine may ignore it and give more, but then an endless program never ends.
 * @param expectedStatus what the book says. It tells an engine that sees only a number whether 130,
 *     say, is a status or a death by signal 2.
 * @param merged standard error goes to standard output, if the engine can do that
 */
public record Invocation(
    List<String> arguments,
    Map<String, String> environment,
    Bytes input,
    int lineLimit,
    int expectedStatus,
    boolean merged) {
  /** The {@code lineLimit} of a reader that stays. */
  public static final int ALL_LINES = Integer.MAX_VALUE;

  public Invocation {
    arguments = List.copyOf(arguments);
    environment = Map.copyOf(environment);
  }

  /** A run that is expected to succeed. */
  public Invocation(
      List<String> arguments, Map<String, String> environment, Bytes input, int lineLimit) {
    this(arguments, environment, input, lineLimit, 0, false);
  }

  /** A run with these arguments, no variables and no input. */
  public static Invocation of(String... arguments) {
    return new Invocation(List.of(arguments), Map.of(), Bytes.EMPTY, ALL_LINES);
  }
}
