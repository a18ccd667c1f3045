package dev.hqlbook.tools.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * One row of the table.
 *
 * @param name what picks it on the command line
 * @param amount how much input there is, in words
 * @param against the contender to which the ratio refers
 * @param others contenders for the second table
 */
record Workload(
    String name,
    String amount,
    List<BenchInput> inputs,
    Ratio ratio,
    Contender ours,
    Contender against,
    List<Contender> others) {
  static List<Workload> all(Path bin, Path data, Size size) {
    List<Workload> all = new ArrayList<>(new DataWorkloads(bin, data, size).all());
    all.addAll(new BookWorkloads(bin, data, size).all());
    return all;
  }

  /** This workload, with another way to sum up what each contender gives. */
  Workload answering(Contender.Answer answer) {
    return new Workload(
        name,
        amount,
        inputs,
        ratio,
        ours.answering(answer),
        against.answering(answer),
        others.stream().map(other -> other.answering(answer)).toList());
  }
}
