package dev.hqlbook.conformance.engine;

import java.time.Duration;
import java.util.Map;

/**
 * One example's file system, clock and programs. One thread at a time calls a session, and any call
 * may throw {@link EngineFailure}.
 *
 * <p>Only {@link #files} and {@link #run} are required; the rest come with {@link Features}. At
 * most one live program runs at a time, and the harness calls {@link #settle} after every command
 * until that reports its exit.
 */
public interface Session extends AutoCloseable {
  /** 2026-01-01T00:00:00Z, where the clock of every example starts. */
  long START_TIME = 1_767_225_600_000L;

  /** The most bytes that a program may print on one stream. */
  int OUTPUT_LIMIT = 8 << 20;

  /** The example's files. */
  Workspace files();

  /** The directories of this example, by the variable that stands for each in output. */
  default Map<String, String> directories() {
    return Map.of("PWD", MemoryDisk.WORKING_DIRECTORY);
  }

  /** Whether the files are surely as they were set up. An engine that cannot tell says no. */
  default boolean filesUntouched() {
    return false;
  }

  /** Runs the engine's command to its end. */
  Output run(Invocation invocation);

  /** {@code programs}: runs a real program that the book allows, in the working directory. */
  default Output runProgram(String name, Invocation invocation) {
    throw lacks(Features.PROGRAMS);
  }

  /**
   * {@code programs}: runs a command in a real shell, which lasts until the session ends.
   *
   * @param invocation its arguments are the shell's own command line
   */
  default Output runInShell(String command, Invocation invocation) {
    throw lacks(Features.PROGRAMS);
  }

  /** Ends the shell, if there is one, and fails if it leaves anything running. */
  default void finish() {}

  /** {@code live}: starts the engine's command with its standard input open and empty. */
  default void start(Invocation invocation) {
    throw lacks(Features.LIVE);
  }

  /** {@code live}: writes to the live program's standard input. */
  default void send(Bytes input) {
    throw lacks(Features.LIVE);
  }

  /** {@code live}: ends the live program's standard input. */
  default void closeInput() {
    throw lacks(Features.LIVE);
  }

  /** {@code live}: asks the live program to stop, as SIGTERM does. */
  default void kill() {
    throw lacks(Features.LIVE);
  }

  /**
   * {@code live}: waits until the live program is idle or has exited.
   *
   * @param expected what the book expects now. An engine without {@code idle} waits for that many
   *     bytes instead, and for the exit if the status is not 0.
   * @param untilExit wait for the exit, as after {@link #closeInput} and {@link #kill}
   */
  default Progress settle(Output expected, boolean untilExit) {
    throw lacks(Features.LIVE);
  }

  /** {@code clock}: moves the clock, firing what falls due, in order. */
  default void advance(Duration time) {
    throw lacks(Features.CLOCK);
  }

  /** {@code faults}: the disk takes this many more bytes from programs, then is full. */
  default void limitDisk(long bytes) {
    throw lacks(Features.FAULTS);
  }

  /** Stops whatever still runs and discards the files. */
  @Override
  void close();

  private static EngineFailure lacks(String feature) {
    return new EngineFailure(
        EngineFailure.Kind.PROTOCOL, "the engine declares `" + feature + "` but cannot do it");
  }
}
