package dev.hqlbook.cli;

import static dev.hqlbook.cli.ParsedArguments.option;

import dev.hqlbook.format.Format;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.host.Host;
import dev.hqlbook.query.FormatChoice;
import dev.hqlbook.query.Input;
import dev.hqlbook.query.Output;
import dev.hqlbook.query.Query;
import dev.hqlbook.session.Driver;
import dev.hqlbook.session.DriverOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.commons.cli.Option;
import org.jspecify.annotations.Nullable;

/** {@code hql q STEPS [FILE]...}. See {@code book/cli/q.md}. */
final class QueryCommand implements Subcommand {
  /** The options of a program that mean something else here, or nothing. */
  private static final Set<String> REPLACED = Set.of("from", "to", "compact", "keep-order");

  @Override
  public String name() {
    return "q";
  }

  @Override
  public String operand() {
    return "STEPS [FILE]...";
  }

  @Override
  public String summary() {
    return "run steps over files or standard input";
  }

  /** The options that only this command has, or that it gives a meaning of its own. */
  static List<Option> ownOptions() {
    return List.of(
        option("from", "FORMAT", "the input's format (by extension, or else json)"),
        option("to", "FORMAT", "the output's format (the input's), table or text"),
        option("o", "output", "FILE", "write a file, whole or not at all"),
        option("i", "in-place", "", "rewrite each file, keeping its layout"),
        option("pretty", "", "indent JSON"),
        option("follow", "", "read a file, and then what is appended to it"),
        option("name-key", "KEY", "add each record's file name under this key"),
        option("encoding", "NAME", "of the files, such as latin1 (utf-8)"),
        option("program", "", "print the full program, and run nothing"),
        option("plan", "", "show how the program will run, and run nothing"));
  }

  @Override
  public List<Option> options() {
    List<Option> options = new ArrayList<>(ownOptions());
    options.addAll(shared(ProgramOptions.all()));
    return options;
  }

  @Override
  public boolean run(ParsedArguments arguments, Host host) {
    String steps = arguments.operands().get(0);
    QueryFiles files = new QueryFiles(host);
    if (Formats.ofPath(steps) != null && files.isThere(steps)) {
      throw UsageError.usage("the steps come before the files; to copy, give '' as the steps");
    }
    Input input =
        new Input(
            files.expand(arguments.rest().operands()),
            format(arguments, "from"),
            arguments.value("encoding"),
            arguments.value("name-key"),
            arguments.has("follow"));
    requireConsistent(arguments, input);
    if (!arguments.has("in-place")) {
      files.requireNoInput(arguments.value("output"), input.paths());
      return run(arguments, host, input, output(arguments, input));
    }
    boolean sound = true;
    for (String path : files.eachOnce(input.paths())) {
      Output output = new Output(path, input.formatOf(path), true, false, true);
      Driver driver = new Driver(host, settings(arguments));
      Query query = Query.of(steps, input.only(path), output, driver);
      sound &= run(arguments, host, driver, query);
      if (host.stopRequested() || (!sound && !driver.preview(query).ok())) {
        break;
      }
    }
    return sound;
  }

  private static boolean run(
      ParsedArguments arguments, Host host, Input input, @Nullable Output output) {
    Driver driver = new Driver(host, settings(arguments));
    Query query = Query.of(arguments.operands().get(0), input, output, driver);
    if (!(host instanceof ProcessHost process)
        || arguments.has("program")
        || arguments.has("plan")) {
      return run(arguments, host, driver, query);
    }
    try (Screen screen = process.screen()) {
      if (output != null && output.path() == null && output.choice().isJson()) {
        screen.colourJson();
      }
      if (screen.showsProgress() && !input.follows()) {
        driver.onProgress(screen.progress(new QueryFiles(host).size(input.paths())));
      }
      return driver.run(query);
    }
  }

  private static boolean run(ParsedArguments arguments, Host host, Driver driver, Query query) {
    if (arguments.has("plan")) {
      return driver.plan(query);
    } else if (!arguments.has("program") || !driver.preview(query).ok()) {
      return driver.run(query);
    }
    Cli.print(host, query.text());
    return true;
  }

  private static void requireConsistent(ParsedArguments arguments, Input input) {
    refuseTogether(arguments, "in-place", "output", "to", "follow", "name-key", "pretty");
    refuseTogether(arguments, "follow", "name-key");
    refuseTogether(arguments, "program", "plan");
    for (String option : List.of("in-place", "name-key", "encoding")) {
      if (arguments.has(option) && input.paths().contains(Input.STDIN)) {
        throw UsageError.usage("--" + option + " needs files, not standard input");
      }
    }
    if (input.follows() && input.paths().size() > 1) {
      throw UsageError.usage("--follow takes one file");
    }
    String first = input.paths().get(0);
    for (String path : input.paths()) {
      if (input.formatOf(path).format().givesStrings()
              != input.formatOf(first).format().givesStrings()
          && !arguments.has("in-place")) {
        throw UsageError.usage(
            "one of "
                + first
                + " and "
                + path
                + " is text, and one is data; name a format with --from");
      }
    }
  }

  private static void refuseTogether(ParsedArguments arguments, String option, String... others) {
    for (String other : others) {
      if (arguments.has(option) && arguments.has(other)) {
        throw UsageError.usage("--" + option + " does not go with --" + other);
      }
    }
  }

  private static @Nullable Output output(ParsedArguments arguments, Input input) {
    String path = arguments.value("output");
    if (path == null && "none".equals(arguments.value("to"))) {
      return null;
    }
    FormatChoice choice = format(arguments, "to");
    Format implied = path == null ? null : Formats.ofPath(path);
    FormatChoice read = input.formatOf(input.paths().get(0));
    boolean copiesText = read.format().isOneDocument() && read.format().equals(implied);
    boolean stated = choice != null || (implied != null && !copiesText);
    if (choice == null) {
      boolean keeps = implied == null && !read.format().isBinary();
      choice = keeps ? read : FormatChoice.of(implied == null ? Formats.JSON : implied);
    }
    return new Output(
        Input.STDIN.equals(path) ? null : path, choice, stated, arguments.has("pretty"), false);
  }

  private static @Nullable FormatChoice format(ParsedArguments arguments, String option) {
    String text = arguments.value(option);
    FormatChoice choice = text == null ? null : FormatChoice.parse("--" + option, text);
    if (text != null && choice == null) {
      throw UsageError.fault("unknown format `" + text + "` for --" + option);
    }
    return choice;
  }

  /** The program writes its own result, with keys in their order. */
  private static DriverOptions settings(ParsedArguments arguments) {
    List<Option> options = shared(arguments.options());
    options.add(option("keep-order", "", ""));
    return ProgramOptions.settings(new ParsedArguments(options, List.of()), "", false, false)
        .withoutResult();
  }

  private static List<Option> shared(List<Option> options) {
    List<Option> kept = new ArrayList<>();
    for (Option option : options) {
      if (!REPLACED.contains(option.getLongOpt())) {
        kept.add(option);
      }
    }
    return kept;
  }
}
