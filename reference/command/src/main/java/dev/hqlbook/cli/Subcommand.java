package dev.hqlbook.cli;

import dev.hqlbook.host.Host;
import java.util.List;
import org.apache.commons.cli.Option;

/** A subcommand of {@code hql}. */
interface Subcommand {
  String name();

  /** What follows the name, as help shows it: {@code FILE}, an optional {@code [NAME]}, or "". */
  String operand();

  /** What it does, in a line. */
  String summary();

  default List<Option> options() {
    return List.of();
  }

  /**
   * Runs with the right number of operands, and only its own options.
   *
   * @return whether all went well
   */
  boolean run(ParsedArguments arguments, Host host);
}
