package dev.hqlbook.conformance.engine;

/**
 * What a live program did since it was last asked.
 *
 * @param output what it printed meanwhile; the status is 0 unless it has exited
 */
public record Progress(Output output, boolean exited) {}
