package dev.hqlbook.conformance.book;

import dev.hqlbook.conformance.transcript.ShellPipeline;
import org.jspecify.annotations.Nullable;

/**
 * A command and what it must print.
 *
 * @param line the line of the command, or of the program's opening fence
 * @param command as written after {@code $ }; null if the step runs the example's program
 */
public record Step(
    int line, @Nullable String command, ShellPipeline pipeline, Expectation expected) {}
