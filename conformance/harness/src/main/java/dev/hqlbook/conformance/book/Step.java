package dev.hqlbook.conformance.book;

import dev.hqlbook.conformance.transcript.ShellPipeline;
import org.jspecify.annotations.Nullable;

/**
 * A command and what it must print.
 *
 * @param line the line of the command, or of the program's opening fence
 * @param command as written after {@code $ }; null if the step runs the example's program
 * @param program the whole program, shared blocks included, once a step of the example has run it
 */
public record Step(
    int line,
    @Nullable String command,
    @Nullable String program,
    ShellPipeline pipeline,
    Expectation expected) {}
