package dev.hqlbook.cli;

import dev.hqlbook.format.catalog.Formats;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.cli.Option;

/** Builds the text that {@code --help} prints. */
final class Usage {
  private static final int WIDTH = 80;

  private static final String EXAMPLES =
      """

      Examples:
        hql 'source(file("stock.csv")) | take(3)' --to json
        hql 'source(stdin, Json) | filter(e => e.ms > 500) | sink(stdout, Csv)'
        hql 'tap(file("big.jsonl.gz")) | finite | count_by(e => e.level)'
        hql 'tap(file("app.log").end) | sink(stdout, Text)'

      Exit status: 0 for success, 1 for an error or failure, 2 for bad usage.
      """;

  private Usage() {}

  static String general() {
    StringBuilder text = new StringBuilder("HQL: typed pipelines over files and streams.\n\n");
    text.append("Usage: hql [COMMAND] [OPTIONS] PROGRAM\n");
    text.append("       hql FILE.hql [OPTIONS] [WORD...]\n\nCommands:\n");
    for (Subcommand command : Cli.COMMANDS) {
      text.append(row(command.name() + " " + command.operand(), 14, command.summary()));
    }
    text.append(row("--jsonl", 14, "serve this engine over JSON lines, for hql-book --port"));
    text.append(options(ProgramOptions.all()));
    text.append(row("--help, --version", 24, "print this, or the version"));
    String formats =
        Formats.all().stream()
            .map(format -> format.name().toLowerCase(Locale.ROOT))
            .collect(Collectors.joining(" "));
    return text + "\nFormats:\n" + wrapped(formats) + EXAMPLES;
  }

  static String of(Subcommand command) {
    String line = ("hql " + command.name() + " " + command.operand()).strip();
    return "Usage: " + line + "\n" + wrapped(command.summary()) + options(command.options());
  }

  /** The words in indented lines that fit a terminal. */
  static String wrapped(String words) {
    StringBuilder text = new StringBuilder(" ");
    int lineStart = 0;
    for (String word : words.split(" ", -1)) {
      if (text.length() - lineStart + 1 + word.length() > WIDTH) {
        lineStart = text.length() + 1;
        text.append("\n ");
      }
      text.append(' ').append(word);
    }
    return text.append('\n').toString();
  }

  private static String options(List<Option> options) {
    StringBuilder text = new StringBuilder(options.isEmpty() ? "" : "\nOptions:\n");
    for (Option one : options) {
      text.append(row("--" + one.getLongOpt() + " " + one.getArgName(), 24, one.getDescription()));
    }
    return text.toString();
  }

  private static String row(String term, int width, String meaning) {
    return "  " + term + " ".repeat(Math.max(2, width - term.length())) + meaning + "\n";
  }
}
