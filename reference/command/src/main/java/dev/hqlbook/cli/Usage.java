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

      Programs:
        hql 'source(file("stock.csv")) | take(3)' --to json
        hql 'tap(file("app.log").end) | sink(stdout, Text)'

      Exit status: 0 for success, 1 for an error or failure, 2 for bad usage.
      """;

  private static final String STEPS =
      """

      Steps are joined by |, and .name is a key of each record:
        hql q 'filter(.kind == "bean" and .stock > 5) | take(3)' seeds.csv
        hql q 'map({name: .name, cost: .stock * ."Unit price"})' seeds.csv --to table
        hql q 'sort([.kind, desc(.stock)]) | map(.pick("kind", "name"))' seeds.csv
        hql q 'group(.kind) | map({kind: .key, n: .items | map(.stock) | sum})' a.csv
        hql q 'flat_map(.results) | count_by(.owner.login)' 'dumps/**/*.json.gz'
        hql q 'count_by(.sown.year()) | entries | top_k(3, .second)' seeds.xlsx
        hql q 'join(source(file("b.csv")), left=.id, right=.id, into=merge)' a.csv
        hql q 'map(.cols1)' bare.txt --from 'csv(header = false, delimiter = ";")'
        hql q '' seeds.csv -o seeds.parquet
        hql q -i 'map(.with("version", "2.0.0"))' package.json
      `hql builtins` lists the steps, and `hql help NAME` describes one.
      """;

  private Usage() {}

  static String general() {
    StringBuilder text = new StringBuilder("HQL: typed pipelines over files and streams.\n\n");
    text.append("Usage: hql q STEPS [FILE]... [OPTIONS]\n");
    text.append("       hql [COMMAND] [OPTIONS] PROGRAM\n");
    text.append("       hql FILE.hql [OPTIONS] [WORD...]\n").append(STEPS).append("\nCommands:\n");
    for (Subcommand command : Cli.COMMANDS) {
      text.append(row(command.name() + " " + command.operand(), 19, command.summary()));
    }
    text.append(row("--jsonl", 19, "serve this engine over JSON lines, for hql-book --port"));
    text.append(options("Options of q", QueryCommand.ownOptions()));
    text.append(options("Options", ProgramOptions.all()));
    text.append(row("--help, --version", 24, "print this, or the version"));
    String formats =
        Formats.all().stream()
            .map(format -> format.name().toLowerCase(Locale.ROOT))
            .collect(Collectors.joining(" "));
    return text + "\nFormats:\n" + wrapped(formats) + EXAMPLES;
  }

  static String of(Subcommand command) {
    String line = ("hql " + command.name() + " " + command.operand()).strip();
    return "Usage: "
        + line
        + "\n"
        + wrapped(command.summary())
        + (command instanceof QueryCommand ? STEPS : "")
        + options("Options", command.options());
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

  private static String options(String title, List<Option> options) {
    StringBuilder text = new StringBuilder(options.isEmpty() ? "" : "\n" + title + ":\n");
    for (Option one : options) {
      String letter = one.getOpt() == null ? "" : "-" + one.getOpt() + ", ";
      text.append(
          row(letter + "--" + one.getLongOpt() + " " + one.getArgName(), 24, one.getDescription()));
    }
    return text.toString();
  }

  private static String row(String term, int width, String meaning) {
    return "  " + term + " ".repeat(Math.max(2, width - term.length())) + meaning + "\n";
  }
}
