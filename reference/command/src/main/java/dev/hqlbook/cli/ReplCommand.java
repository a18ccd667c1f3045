package dev.hqlbook.cli;

import dev.hqlbook.Hql;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Source;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.host.Console;
import dev.hqlbook.host.Host;
import dev.hqlbook.io.ReadRequest;
import dev.hqlbook.io.StandardInput;
import dev.hqlbook.io.fs.OsErrors;
import dev.hqlbook.session.Driver;
import dev.hqlbook.session.DriverOptions;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.syntax.Parser;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.cli.Option;
import org.jspecify.annotations.Nullable;

/**
 * {@code hql repl}, which reads entries from a terminal or from redirected standard input. See
 * {@code book/cli/repl.md}.
 */
final class ReplCommand implements Subcommand {
  private static final List<String> COMMANDS = List.of(":help", ":quit", ":reset", ":type");

  private static final String HELP =
      """
      Enter a statement. An unfinished one goes on until it is whole, or a line is empty.
        :type EXPRESSION  print its type, or a built-in's signatures; run nothing
        :help NAME        describe a built-in
        :reset            forget every binding
        :quit             leave, as `exit` and Ctrl-D do
      """;

  @Override
  public String name() {
    return "repl";
  }

  @Override
  public String operand() {
    return "";
  }

  @Override
  public String summary() {
    return "try statements one at a time, keeping their bindings";
  }

  @Override
  public List<Option> options() {
    return ProgramOptions.all();
  }

  @Override
  public boolean run(ParsedArguments arguments, Host host) {
    Loop loop = new Loop(host, ProgramOptions.settings(arguments, "", true, false));
    try (Console console = host.console()) {
      if (console == null) {
        return loop.overInput();
      }
      Cli.print(host, "HQL " + Cli.version() + ". Enter :help for help.\n");
      loop.showRowsOn(arguments.has("to") ? null : console);
      loop.over(console);
      return true;
    } catch (IOException e) {
      throw OsErrors.failure("the terminal", e);
    }
  }

  /** Whether more lines could make a program of it. An empty last line gives up. */
  private static boolean isUnfinished(String entry) {
    if (entry.startsWith(":") || entry.substring(entry.lastIndexOf('\n') + 1).isBlank()) {
      return false;
    }
    try {
      Parser.program(new Source("", entry));
      return false;
    } catch (Failure failure) {
      return failure.isAtEndOfInput();
    }
  }

  private static final class Loop {
    private final Host host;
    private final DriverOptions settings;
    private Driver session;
    private @Nullable Console screen;
    private int entries;
    private boolean sound = true;

    Loop(Host host, DriverOptions settings) {
      this.host = host;
      this.settings = settings;
      this.session = new Driver(host, settings).keepingBindings();
    }

    void showRowsOn(@Nullable Console console) {
      screen = console;
      session.showingRowsOn(console);
    }

    void over(Console console) {
      String entry;
      do {
        entry = console.read(ReplCommand::isUnfinished, this::words);
      } while (enter(entry));
    }

    /** Reads entries from redirected input, and returns whether all of them succeeded. */
    boolean overInput() {
      ReadRequest reading = new ReadRequest(Cli.io(host), Formats.LINES);
      try (Cursor lines = StandardInput.STDIN.tap(reading).get()) {
        String entry;
        do {
          entry = nextEntry(lines);
        } while (enter(entry) && !host.stopRequested());
      }
      return sound;
    }

    private static @Nullable String nextEntry(Cursor lines) {
      String entry = null;
      for (Value line = lines.next(); line != null; line = lines.next()) {
        entry = entry == null ? Printer.bare(line) : entry + "\n" + Printer.bare(line);
        if (!isUnfinished(entry)) {
          break;
        }
      }
      return entry;
    }

    /** Acts on an entry, and says whether to ask for another. */
    private boolean enter(@Nullable String entry) {
      if (entry == null || isQuit(entry.strip())) {
        return false;
      }
      if (entry.strip().startsWith(":")) {
        String[] words = entry.strip().split(" ", 2);
        try {
          obey(words[0], words.length > 1 ? words[1].strip() : "");
        } catch (UsageError refusal) {
          Cli.complain(host, refusal);
          sound = false;
        }
      } else if (!entry.isBlank()) {
        sound &= session.run(nextOrigin(), entry);
      }
      return true;
    }

    private boolean isQuit(String entry) {
      return entry.equals(":quit") || (entry.equals("exit") && !session.names().contains(entry));
    }

    /**
     * Prints the type of an expression, or the signatures of the built-in function that it names.
     */
    private void printType(String expression) {
      StringBuilder signatures = new StringBuilder();
      for (Hql.Description builtin : Hql.builtins()) {
        if (builtin.name().equals(expression) && !session.names().contains(expression)) {
          builtin.signatures().stream()
              .filter(signature -> !signature.startsWith(expression + ":"))
              .forEach(signature -> signatures.append(signature).append('\n'));
        }
      }
      if (signatures.isEmpty()) {
        sound &= session.check(nextOrigin(), expression);
      } else {
        Cli.print(host, signatures.toString());
      }
    }

    private void obey(String command, String operand) {
      switch (command) {
        case ":type" -> {
          if (operand.isEmpty()) {
            throw UsageError.usage("`:type` needs an expression");
          }
          printType(operand);
        }
        case ":help" -> Cli.print(host, operand.isEmpty() ? HELP : HelpCommand.builtin(operand));
        case ":reset" ->
            session = new Driver(host, settings).keepingBindings().showingRowsOn(screen);
        default ->
            throw UsageError.usage(
                "unknown command `"
                    + command
                    + "`; "
                    + UsageError.suggest(command, COMMANDS, "see `:help`"));
      }
    }

    private String nextOrigin() {
      entries++;
      return "<repl:" + entries + ">";
    }

    private Collection<String> words() {
      Set<String> words = new TreeSet<>(COMMANDS);
      words.addAll(session.names());
      Hql.builtins().forEach(builtin -> words.addAll(List.of(builtin.name().split("\\.", -1))));
      return words;
    }
  }
}
