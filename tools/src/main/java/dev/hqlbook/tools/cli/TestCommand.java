package dev.hqlbook.tools.cli;

import static dev.hqlbook.tools.cli.BookCommand.flag;
import static dev.hqlbook.tools.cli.BookCommand.option;

import dev.hqlbook.conformance.book.BookException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;

/** {@code hql-book test}. */
final class TestCommand implements BookCommand {
  @Override
  public String name() {
    return "test";
  }

  @Override
  public String operands() {
    return "[BOOK | CHAPTER:LINE]...";
  }

  @Override
  public String summary() {
    return "Run the examples and compare what they do with what the book says";
  }

  @Override
  public Options options() {
    return EngineOptions.addTo(BookOptions.addFilters(new Options()))
        .addOption(
            flag("only-failed", "only examples that failed when they last ran on this engine"))
        .addOption(flag("list", "print the chosen examples, and run none"))
        .addOption(flag("keep", "keep the directory of each failed example, or of the only one"))
        .addOption(option("baseline", "FILE", "pass if exactly the failures listed here occur"))
        .addOption(flag("update-baseline", "write this run's failures to the baseline"))
        .addOption(option("shard", "I/N", "run the Ith of N even shares, I from 1"))
        .addOption(flag("fail-fast", "stop at the first failure"))
        .addOption(flag("watch", "run again whenever the book changes"))
        .addOption(option("watch-path", "PATH", "--watch this file or folder too; may repeat"))
        .addOption(
            option("report", "FORMAT=FILE", "write junit, json, github or markdown; may repeat"));
  }

  @Override
  public int run(CommandLine line, Terminal terminal) throws InterruptedException {
    TestRun run = new TestRun(line, terminal);
    if (!line.hasOption("watch") && !line.hasOption("watch-path")) {
      return run.once();
    }
    List<Path> watched = new ArrayList<>(BookOptions.books(line));
    BookOptions.all(line, "config").forEach(file -> watched.add(Path.of(file)));
    BookOptions.all(line, "baseline").forEach(file -> watched.add(Path.of(file)));
    Stream.of("command", "port")
        .flatMap(option -> BookOptions.all(line, option).stream())
        .flatMap(command -> Stream.of(command.split(" ")).map(Path::of))
        .filter(Files::isRegularFile)
        .forEach(watched::add);
    List<Path> more = BookOptions.all(line, "watch-path").stream().map(Path::of).toList();
    for (Path path : more) {
      if (!Files.exists(path)) {
        throw new BookException(path + ": there is no such file or folder to watch");
      }
    }
    Watcher watcher = new Watcher(watched, more, run.outputs());
    while (true) {
      try {
        run.once();
      } catch (BookException e) {
        terminal.complain(e);
      }
      terminal.out().println("Watching for changes. Press Ctrl-C to stop.");
      watcher.awaitChange();
      terminal.out().print(terminal.interactive() ? "\033[H\033[2J" : "\n");
    }
  }
}
