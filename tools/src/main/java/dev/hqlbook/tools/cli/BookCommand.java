package dev.hqlbook.tools.cli;

import java.io.IOException;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;

/**
 * One command of {@code hql-book}. {@link BookMain} lists them, parses for them and prints help.
 */
interface BookCommand {
  /** The word after {@code hql-book}. */
  String name();

  /** What follows the options in the usage line, such as {@code [BOOK]}. */
  String operands();

  /** One line on what it does. */
  String summary();

  /** Its options, without {@code --help}. */
  Options options();

  /**
   * Does the work. For bad usage or a bad book it throws a {@code BookException}, which is printed
   * and gives status 2.
   *
   * @return 0 if all is well, and 1 if an example or a check failed
   */
  int run(CommandLine line, Terminal terminal) throws IOException, InterruptedException;

  /** A long option that takes a value. */
  static Option option(String name, String value, String description) {
    return Option.builder().longOpt(name).hasArg().argName(value).desc(description).get();
  }

  /** A long option that takes none. */
  static Option flag(String name, String description) {
    return Option.builder().longOpt(name).desc(description).get();
  }
}
