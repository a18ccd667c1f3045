package dev.hqlbook.tools.cli;

import static dev.hqlbook.tools.cli.BookCommand.option;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookConfig;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.EngineConfig;
import dev.hqlbook.conformance.book.EngineConfig.Kind;
import dev.hqlbook.conformance.run.Runner;
import dev.hqlbook.conformance.run.SettingsCheck;
import dev.hqlbook.conformance.transcript.ShellWords;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;
import org.jspecify.annotations.Nullable;

/** The options of every command that runs examples: on which engine, how strictly, how fast. */
record EngineOptions(CommandLine line) {
  /** The options that the command to rerun one example must repeat. */
  private static final List<String> REPEATED =
      List.of("command", "port", "engine", "config", "features", "diagnostics", "timeout");

  static Options addTo(Options options) {
    return options
        .addOption(option("command", "CMD", "run CMD in place of the book's command"))
        .addOption(option("port", "CMD", "start CMD and speak JSON lines to it"))
        .addOption(option("engine", "NAME", "use an engine that book.toml names"))
        .addOption(option("config", "FILE", "lay these settings over book.toml"))
        .addOption(option("features", "LIST", "the engine has these, such as live,extended"))
        .addOption(
            option("diagnostics", "MODE", "compare them `verbatim` (default) or by `location`"))
        .addOption(option("jobs", "N", "run N examples at once (default: one per processor)"))
        .addOption(option("timeout", "SECONDS", "the time for each command (default: 30)"));
  }

  /** Reads a book with {@code --config} laid over it. */
  Book read(Path book) {
    return Book.read(book, overlay());
  }

  @Nullable Path overlay() {
    String file = value("config");
    return file == null ? null : Path.of(file);
  }

  /** A runner for the book on the chosen engine, which the caller closes. */
  Runner runner(Book book) {
    return runner(book, List.of(book));
  }

  /** The same for one of several books, any of which may know the engine's features. */
  Runner runner(Book book, List<Book> all) {
    EngineConfig engine = engine(book.config());
    SettingsCheck.checkFeatures(all, engine);
    return new Runner(book, engine, timeout());
  }

  /** The engine that the options choose, or else the book's default. */
  EngineConfig engine(BookConfig config) {
    if (Stream.of("command", "port", "engine").filter(line::hasOption).count() > 1) {
      throw new BookException("give only one of --command, --port and --engine");
    }
    String command = value("command");
    String port = value("port");
    Path here = Path.of("").toAbsolutePath();
    EngineConfig engine;
    if (command != null) {
      engine = EngineConfig.of("", Kind.COMMAND, command, here);
    } else if (port != null) {
      engine = EngineConfig.of("", Kind.PORT, port, here);
    } else {
      engine = config.engine(Objects.requireNonNullElse(value("engine"), config.defaultEngine()));
    }
    String features = value("features");
    if (features != null) {
      engine = engine.withFeatures(features(features));
    }
    String mode = value("diagnostics");
    if (mode != null && !List.of("verbatim", "location").contains(mode)) {
      throw new BookException("--diagnostics is `verbatim` or `location`, not `" + mode + "`");
    }
    return mode == null ? engine : engine.withLocationsOnly(mode.equals("location"));
  }

  private static Set<String> features(String list) {
    return Pattern.compile("[\\s,]+")
        .splitAsStream(list)
        .filter(name -> !name.isEmpty())
        .collect(Collectors.toSet());
  }

  int jobs() {
    String jobs = value("jobs");
    if (jobs != null && !jobs.matches("[1-9]\\d{0,2}")) {
      throw new BookException("--jobs is a number from 1 to 999, not `" + jobs + "`");
    }
    return jobs == null ? Runtime.getRuntime().availableProcessors() : Integer.parseInt(jobs);
  }

  Duration timeout() {
    String seconds = value("timeout");
    if (seconds == null) {
      return Runner.DEFAULT_TIMEOUT;
    }
    if (!seconds.matches("\\d{1,7}(\\.\\d{1,3})?") || new BigDecimal(seconds).signum() == 0) {
      throw new BookException("--timeout is a number of seconds above 0, not `" + seconds + "`");
    }
    return Duration.ofMillis(new BigDecimal(seconds).movePointRight(3).longValue());
  }

  /** The command that runs one example again, in the same way. */
  String rerun(Book book, String id) {
    StringBuilder command = new StringBuilder(System.getProperty("hql.launcher", "hql-book"));
    command.append(" test ").append(ShellWords.quote(book.path().toString()));
    for (String option : REPEATED) {
      String value = value(option);
      if (value != null) {
        command.append(" --").append(option).append(' ').append(ShellWords.quote(value));
      }
    }
    return command + " --filter '" + id.replace("'", "'\\''") + "'";
  }

  private @Nullable String value(String option) {
    return BookOptions.single(line, option);
  }
}
