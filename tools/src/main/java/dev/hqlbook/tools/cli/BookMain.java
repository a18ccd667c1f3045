package dev.hqlbook.tools.cli;

import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.NearestWord;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.MissingArgumentException;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.UnrecognizedOptionException;

/** The {@code hql-book} command. */
public final class BookMain {
  private static final List<BookCommand> COMMANDS =
      List.of(
          // One a line, in the order of the help.
          new TestCommand(),
          new BlessCommand(),
          new SmokeCommand(),
          new CompareCommand(),
          new ExportCommand(),
          new SiteCommand(),
          new ServeCommand(),
          new InitCommand());

  private BookMain() {}

  /** Exits with 0 if all is well, 1 if an example failed, and 2 for bad usage or a bad book. */
  public static void main(String[] arguments) {
    System.exit(run(List.of(arguments), Terminal.system()));
  }

  static int run(List<String> arguments, Terminal terminal) {
    try {
      return dispatch(arguments, terminal);
    } catch (BookException | IOException | UncheckedIOException | InvalidPathException e) {
      terminal.complain(e);
      return 2;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return 130;
    } finally {
      terminal.out().flush();
    }
  }

  private static int dispatch(List<String> arguments, Terminal terminal)
      throws IOException, InterruptedException {
    if (arguments.isEmpty()) {
      terminal.err().print(overview());
      return 2;
    }
    String first = arguments.get(0);
    List<String> rest = arguments.subList(1, arguments.size());
    if (first.equals("--version")) {
      String version = BookMain.class.getPackage().getImplementationVersion();
      terminal.out().println("hql-book " + Objects.requireNonNullElse(version, "(not packaged)"));
      return 0;
    }
    if (List.of("help", "--help", "-h").contains(first)) {
      terminal.out().print(rest.isEmpty() ? overview() : help(command(rest.get(0))));
      return 0;
    }
    BookCommand command = command(first);
    if (rest.contains("--help") || rest.contains("-h")) {
      terminal.out().print(help(command));
      return 0;
    }
    return command.run(parse(command, rest), terminal);
  }

  private static BookCommand command(String name) {
    List<String> names = COMMANDS.stream().map(BookCommand::name).toList();
    if (name.startsWith("-")) {
      List<String> general = List.of("--help", "--version");
      throw NearestWord.closest(name, general).isPresent()
          ? unknownOption(name, general)
          : new BookException(
              "`" + name + "` needs a command before it: " + String.join(", ", names));
    }
    if (!names.contains(name)) {
      throw new BookException("unknown command `" + name + "`" + NearestWord.hint(name, names));
    }
    return COMMANDS.get(names.indexOf(name));
  }

  private static CommandLine parse(BookCommand command, List<String> arguments) {
    Options options = command.options();
    try {
      return DefaultParser.builder()
          .setAllowPartialMatching(false)
          .setStripLeadingAndTrailingQuotes(false)
          .get()
          .parse(options, arguments.toArray(String[]::new));
    } catch (UnrecognizedOptionException e) {
      Stream<String> own = options.getOptions().stream().map(o -> "--" + o.getLongOpt());
      throw unknownOption(e.getOption(), Stream.concat(own, Stream.of("--help")).toList());
    } catch (MissingArgumentException e) {
      throw new BookException("a value is missing: " + spelt(e.getOption()));
    } catch (ParseException e) {
      throw new BookException(e.getMessage() + "; see `hql-book " + command.name() + " --help`");
    }
  }

  private static BookException unknownOption(String word, List<String> known) {
    String typed = word.split("=", 2)[0];
    return new BookException("unknown option `" + typed + "`" + NearestWord.hint(typed, known));
  }

  private static String overview() {
    Map<String, String> rows = new LinkedHashMap<>();
    COMMANDS.forEach(command -> rows.put(command.name(), command.summary()));
    return "Runs the examples of a Markdown book as tests.\n\n"
        + "Usage: hql-book COMMAND [OPTION]... [BOOK]\n\nCommands:\n"
        + columns(rows)
        + "\nBOOK is a folder or one Markdown file. If left out: this folder or ./book. It is the HQL\n"
        + "book if neither is one and you name an engine, or there is no Markdown here.\n"
        + "The exit status is 0 if all is well, 1 if an example fails, 2 for bad usage or a bad book.\n"
        + "`hql-book COMMAND --help` lists a command's options.\n";
  }

  private static String help(BookCommand command) {
    Map<String, String> rows = new LinkedHashMap<>();
    command
        .options()
        .getOptions()
        .forEach(option -> rows.put(spelt(option), option.getDescription()));
    rows.put("--help", "show this");
    String usage = "hql-book " + command.name() + " [OPTION]... " + command.operands();
    return command.summary() + "\n\nUsage: " + usage.strip() + "\n\nOptions:\n" + columns(rows);
  }

  private static String spelt(Option option) {
    return "--" + option.getLongOpt() + (option.hasArg() ? " " + option.getArgName() : "");
  }

  private static String columns(Map<String, String> rows) {
    int width = rows.keySet().stream().mapToInt(String::length).max().orElse(0) + 2;
    StringBuilder text = new StringBuilder();
    rows.forEach(
        (left, right) ->
            text.append("  " + left + " ".repeat(width - left.length()) + right + "\n"));
    return text.toString();
  }
}
