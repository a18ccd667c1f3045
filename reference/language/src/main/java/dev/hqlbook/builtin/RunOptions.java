package dev.hqlbook.builtin;

import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.KeyOrder;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The command-line options that affect how a program is checked and run.
 *
 * @param inputFormat the lower-case name after {@code --from}, or null
 * @param programFromInput whether the program itself came from standard input, to be run
 * @param collects whether to go on past errors, as under {@code --report collect}
 * @param keepsOrder whether keys are written as they were given, as under {@code --keep-order}
 * @param arguments the {@code --arg} pairs
 * @param seed the number after {@code --seed}, or null
 * @param now the instant after {@code --now}, or null
 * @param zone the name of a zone after {@code --zone}, or null
 * @param logLevel the level after {@code --log-level}, or null
 * @param words the words after a script's file
 * @param plain whether to run as the reference does, as under {@code --plain}
 * @param hasUrls whether the host has files at URLs, as Spark has
 */
public record RunOptions(
    @Nullable String inputFormat,
    boolean programFromInput,
    boolean collects,
    boolean keepsOrder,
    Map<String, String> arguments,
    @Nullable Long seed,
    @Nullable Instant now,
    @Nullable String zone,
    @Nullable LogLevel logLevel,
    List<String> words,
    boolean plain,
    boolean hasUrls) {
  /** No options. */
  public static final RunOptions NONE =
      new RunOptions(
          null, false, false, false, Map.of(), null, null, null, null, List.of(), false, false);

  /** The value as it goes to an output. */
  public Value toWrite(Value value) {
    return keepsOrder ? KeyOrder.kept(value) : value;
  }

  /** The same, on a host that has files at URLs. */
  public RunOptions withUrls() {
    return new RunOptions(
        inputFormat,
        programFromInput,
        collects,
        keepsOrder,
        arguments,
        seed,
        now,
        zone,
        logLevel,
        words,
        plain,
        true);
  }
}
