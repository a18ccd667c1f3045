package dev.hqlbook.library;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the command line says about how a program is checked and run.
 *
 * @param inputFormat the lower-case name after {@code --from}, or null
 * @param programFromInput whether the program itself came from standard input, to be run
 * @param collects whether to go on past errors, as under {@code --report collect}
 * @param arguments the {@code --arg} pairs
 */
public record Invocation(
    @Nullable String inputFormat,
    boolean programFromInput,
    boolean collects,
    Map<String, String> arguments) {
  /** No options. */
  public static final Invocation PLAIN = new Invocation(null, false, false, Map.of());
}
