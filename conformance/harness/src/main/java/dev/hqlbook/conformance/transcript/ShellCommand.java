package dev.hqlbook.conformance.transcript;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One stage of a pipeline, its quotes removed.
 *
 * @param from the file after {@code <}
 * @param to the file after {@code >} or, with {@code append}, {@code >>}
 */
public record ShellCommand(
    Kind kind,
    String name,
    List<String> arguments,
    Map<String, String> environment,
    @Nullable String from,
    @Nullable String to,
    boolean append) {
  /** Who carries a command out. */
  public enum Kind {
    /** The engine under test. */
    ENGINE,
    /** A real program that the book allows. */
    PROGRAM,
    /** A real shell. The name is its command line, and the one argument is what it runs. */
    SHELL,
    /** The harness, on the example's files: {@code cat}, {@code ls} and the like. */
    UTILITY,
    /** The harness, on the live program, the clock or the disk. */
    CONTROL
  }

  public ShellCommand {
    arguments = List.copyOf(arguments);
    environment = Map.copyOf(environment);
  }

  /** The engine's command with these arguments and nothing else. */
  public static ShellCommand engine(String name, List<String> arguments) {
    return new ShellCommand(Kind.ENGINE, name, arguments, Map.of(), null, null, false);
  }
}
