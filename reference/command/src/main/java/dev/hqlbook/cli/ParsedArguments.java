package dev.hqlbook.cli;

import dev.hqlbook.host.Host;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.MissingArgumentException;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.jspecify.annotations.Nullable;

/** A command line, split into options and other words. Options may stand anywhere before "--". */
record ParsedArguments(List<Option> options, List<String> operands) {
  /** An option that takes a value, or none if {@code value} is empty. */
  static Option option(String name, String value, String description) {
    return option(null, name, value, description);
  }

  /** As above, with a letter that stands for it. */
  static Option option(@Nullable String letter, String name, String value, String description) {
    Option option = new Option(letter, name, !value.isEmpty(), description);
    option.setArgName(value);
    return option;
  }

  static ParsedArguments parse(List<String> words, List<Subcommand> commands, Host host) {
    int end = words.contains("--") ? words.indexOf("--") : words.size();
    List<String> mixed = new ArrayList<>();
    boolean hasOptions = false;
    for (String word : words.subList(0, end)) {
      mixed.add(word.equals("-h") ? "--help" : word.equals("-V") ? "--version" : word);
      hasOptions |= isOption(word);
    }
    List<String> operands = new ArrayList<>(mixed);
    List<Option> given = List.of();
    if (hasOptions) {
      Options known = known(commands);
      CommandLine line = parse(mixed, known);
      given = List.of(line.getOptions());
      operands = new ArrayList<>(line.getArgList());
      // A script has options of its own, which are words to us.
      boolean script =
          !operands.isEmpty()
              && !isOption(operands.get(0))
              && FileCommand.isScript(operands.get(0), host);
      for (String word : operands) {
        if (isOption(word) && !script) {
          throw unknown(word.split("=", -1)[0], known);
        }
      }
    }
    operands.addAll(words.subList(Math.min(end + 1, words.size()), words.size()));
    return new ParsedArguments(given, operands);
  }

  /** The same without the first operand, which named the command. */
  ParsedArguments rest() {
    return new ParsedArguments(options, operands.subList(1, operands.size()));
  }

  boolean has(String name) {
    for (Option option : options) {
      if (option.getLongOpt().equals(name)) {
        return true;
      }
    }
    return false;
  }

  /** The values of an option that may repeat. */
  List<String> values(String name) {
    List<String> values = new ArrayList<>();
    for (Option option : options) {
      if (option.getLongOpt().equals(name)) {
        values.add(option.getValue());
      }
    }
    return values;
  }

  /** The value of an option that may be given once. */
  @Nullable String value(String name) {
    List<String> values = values(name);
    if (values.size() > 1) {
      throw UsageError.usage("--" + name + " is given twice");
    }
    return values.isEmpty() ? null : values.get(0);
  }

  /** The value of an option, which must be among {@code choices}. */
  String choice(String name, String usual, String... choices) {
    String value = value(name);
    if (value != null && !List.of(choices).contains(value)) {
      throw UsageError.usage(
          "--" + name + " takes one of " + String.join(", ", choices) + ", not `" + value + "`");
    }
    return value == null ? usual : value;
  }

  /**
   * Whether a word is an option. A lone dash and a program that starts with a negative number are
   * not.
   */
  private static boolean isOption(String word) {
    return word.length() > 1
        && word.charAt(0) == '-'
        && (word.charAt(1) == '-' || Character.isLetter(word.charAt(1)));
  }

  private static Options known(List<Subcommand> commands) {
    Options known = new Options();
    known.addOption(option("help", "", "")).addOption(option("version", "", ""));
    for (Subcommand command : commands) {
      command.options().forEach(known::addOption);
    }
    return known;
  }

  private static CommandLine parse(List<String> words, Options known) {
    try {
      return DefaultParser.builder()
          .setAllowPartialMatching(false)
          .setStripLeadingAndTrailingQuotes(false)
          .get()
          .parse(known, null, DefaultParser.NonOptionAction.SKIP, words.toArray(new String[0]));
    } catch (MissingArgumentException e) {
      throw UsageError.usage("--" + e.getOption().getLongOpt() + " needs a value");
    } catch (ParseException e) {
      throw UsageError.usage(String.valueOf(e.getMessage()));
    }
  }

  private static UsageError unknown(String word, Options known) {
    List<String> names = known.getOptions().stream().map(one -> "--" + one.getLongOpt()).toList();
    if (names.contains(word)) {
      return UsageError.usage(word + " takes no value");
    }
    String hint = word.length() > 2 ? UsageError.suggest(word, names, Cli.SEE_HELP) : Cli.SEE_HELP;
    return UsageError.usage("unknown option `" + word + "`; " + hint);
  }
}
