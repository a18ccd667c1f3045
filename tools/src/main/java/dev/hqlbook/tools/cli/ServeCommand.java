package dev.hqlbook.tools.cli;

import dev.hqlbook.conformance.book.BookConfig;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.EngineConfig;
import dev.hqlbook.conformance.book.Escapes;
import dev.hqlbook.conformance.dialect.Dialect;
import dev.hqlbook.tools.site.Playground;
import dev.hqlbook.tools.site.SiteServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;

/** {@code hql-book serve}. */
final class ServeCommand implements BookCommand {
  private static final Duration RUN_TIMEOUT = Duration.ofSeconds(5);

  @Override
  public String name() {
    return "serve";
  }

  @Override
  public String operands() {
    return "[BOOK]";
  }

  @Override
  public String summary() {
    return "Serve the site on this machine, with examples to edit and run";
  }

  @Override
  public Options options() {
    return SiteOptions.addTo(
        new Options()
            .addOption(
                BookCommand.option(
                    "listen", "NUMBER", "the TCP port (default: 3000; 0 is any free one)")));
  }

  @Override
  public int run(CommandLine line, Terminal terminal) throws IOException, InterruptedException {
    int port = tcpPort(line);
    SiteOptions site = new SiteOptions(line);
    EngineOptions engine = new EngineOptions(line);
    if (!Files.exists(site.book())) {
      throw new BookException(site.book() + ": there is no such book");
    }
    List<Path> watched = new ArrayList<>(site.reports());
    watched.add(site.book());
    if (engine.overlay() != null) {
      watched.add(engine.overlay());
    }
    Watcher watcher = new Watcher(watched, List.of(), List.of());
    Duration timeout = line.hasOption("timeout") ? engine.timeout() : RUN_TIMEOUT;
    try (Playground playground = new Playground(HqlMain.class, timeout);
        SiteServer server = new SiteServer(port, playground)) {
      while (true) {
        rebuild(site, engine, server, terminal);
        terminal.out().println("Serving " + server.address() + " until Ctrl-C");
        watcher.awaitChange();
      }
    } catch (BindException e) {
      throw new BookException(
          "cannot listen on port " + port + ": " + e.getMessage() + "; try another with --listen");
    }
  }

  private static int tcpPort(CommandLine line) {
    String engine = BookOptions.single(line, "port");
    if (engine != null && engine.matches("\\d+")) {
      throw new BookException("--port names an engine; for a TCP port, write --listen " + engine);
    }
    String number = Objects.requireNonNullElse(BookOptions.single(line, "listen"), "3000");
    if (!number.matches("\\d{1,5}") || Integer.parseInt(number) > 65535) {
      throw new BookException("--listen is a number from 0 to 65535, not `" + number + "`");
    }
    return Integer.parseInt(number);
  }

  /** Why a page cannot run this book's examples in memory; empty if it can. */
  private static String whyNoRun(BookConfig config, EngineOptions engine) {
    Dialect dialect = config.dialect();
    if (dialect.shell() != null || engine.engine(config).kind() == EngineConfig.Kind.COMMAND) {
      return "this book's commands would run on your real disk";
    }
    if (!config.language().equals(BookConfig.defaults().language())) {
      return "a page runs only HQL";
    }
    if (dialect.chapterSession()) {
      return "each example depends on those before it";
    }
    return dialect.finalNewline() ? "this book sets final-newline" : "";
  }

  /** Rebuilds the site. An error of the book is shown, and the server keeps running. */
  private static void rebuild(
      SiteOptions site, EngineOptions engine, SiteServer server, Terminal terminal) {
    try {
      SiteOptions.Built built = site.build(terminal);
      server.show(built.book(), built.site(), whyNoRun(built.book().config(), engine));
    } catch (BookException | IOException | UncheckedIOException e) {
      String problems = Escapes.printable(String.valueOf(e.getMessage()));
      problems.lines().forEach(problem -> terminal.err().println("hql-book: " + problem));
      server.showProblems(problems);
    }
  }
}
