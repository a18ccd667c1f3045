package dev.hqlbook.tools.bench;

import java.util.List;

/**
 * One row of the table.
 *
 * @param name what picks it on the command line
 * @param amount how much input there is, in words
 * @param streams whether our memory must stay under {@link #STREAMING_BYTES}
 * @param against the contender to which the target refers
 * @param others contenders that are only shown
 */
record Workload(
    String name,
    String amount,
    List<BenchInput> inputs,
    boolean streams,
    Target target,
    Contender ours,
    Contender against,
    List<Contender> others) {
  static final long STREAMING_BYTES = 200_000_000;
}
