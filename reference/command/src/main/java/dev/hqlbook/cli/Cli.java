package dev.hqlbook.cli;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.NearestName;
import dev.hqlbook.diagnostic.Stopped;
import dev.hqlbook.host.Host;
import dev.hqlbook.io.Io;
import dev.hqlbook.io.StandardOutput;
import dev.hqlbook.library.Catalog;
import dev.hqlbook.runtime.Guard;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import org.apache.commons.cli.Option;
import org.jspecify.annotations.Nullable;

/**
 * The {@code hql} command: runs a command line on a host, and returns the exit status. See {@code
 * book/cli/commands.md}.
 */
public final class Cli {
  static final String SEE_HELP = "see `hql --help`";

  /** The subcommands. The first is the default. */
  static final List<Subcommand> COMMANDS =
      List.of(
          new EvalCommand(),
          new QueryCommand(),
          new FileCommand(/* runs= */ true),
          new FileCommand(/* runs= */ false),
          new PlanCommand(),
          new SchemaCommand(),
          new ReplCommand(),
          new RuleCommand(),
          new BuiltinsCommand(),
          new HelpCommand());

  private Cli() {}

  /** Runs one command to its end. If the host asks it to stop, the status is 143. */
  public static int run(List<String> arguments, Host host) {
    int status;
    try {
      status =
          Guard.call(host, () -> dispatch(ParsedArguments.parse(arguments, COMMANDS, host), host))
              ? 0
              : 1;
    } catch (UsageError refusal) {
      complain(host, refusal);
      status = refusal.status();
    } catch (Failure failure) {
      complain(host, failure);
      status = 1;
    } catch (OutOfMemoryError full) {
      complain(host, UsageError.fault("memory ran out"));
      status = 1;
    } catch (Stopped outputIsClosed) {
      status = 0;
    }
    return host.stopRequested() ? 143 : status;
  }

  static @Nullable Subcommand command(String name) {
    for (Subcommand command : COMMANDS) {
      if (command.name().equals(name)) {
        return command;
      }
    }
    return null;
  }

  static String version() {
    return Objects.requireNonNullElse(Cli.class.getPackage().getImplementationVersion(), "dev");
  }

  /** For a command's own reading and printing, outside any program. */
  static Io io(Host host) {
    return new Io(host, "", failure -> complain(host, failure));
  }

  static void print(Host host, String text) {
    StandardOutput.STDOUT.print(io(host), text);
  }

  static void complain(Host host, RuntimeException fault) {
    try {
      host.stderr().write(("hql: " + fault.getMessage() + "\n").getBytes(StandardCharsets.UTF_8));
    } catch (IOException nowhereToSaySo) {
      // The message is lost, but the exit status still reports the failure.
    }
  }

  private static boolean dispatch(ParsedArguments arguments, Host host) {
    List<String> words = arguments.operands();
    Subcommand named = words.isEmpty() ? null : command(words.get(0));
    if (arguments.has("help")) {
      print(host, named == null ? Usage.general() : Usage.of(named));
      return true;
    } else if (arguments.has("version")) {
      print(host, "hql " + version() + "\n");
      return true;
    } else if (words.isEmpty()) {
      throw UsageError.usage("give a program or a command; " + SEE_HELP);
    } else if (named == null && FileCommand.isScript(words.get(0), host)) {
      Subcommand run = Objects.requireNonNull(command("run"));
      requireFit(run, new ParsedArguments(arguments.options(), words.subList(0, 1)));
      return run.run(arguments, host);
    } else if (named == null) {
      refuseSlip(words);
    }
    Subcommand command = named == null ? COMMANDS.get(0) : named;
    ParsedArguments own = named == null ? arguments : arguments.rest();
    requireFit(command, own);
    return command.run(own, host);
  }

  /** Rejects a first word that is not a valid program and looks like a mistyped command. */
  private static void refuseSlip(List<String> words) {
    String word = words.get(0);
    if (word.length() < 3 || word.equals("true") || !isLetters(word)) {
      return;
    }
    List<String> names = COMMANDS.stream().map(Subcommand::name).toList();
    boolean near =
        NearestName.nearest(word, names) != null && Catalog.STANDARD.named(word).isEmpty();
    if (near || words.size() > 1) {
      throw UsageError.usage(
          "unknown command `" + word + "`; " + UsageError.suggest(word, names, SEE_HELP));
    }
  }

  private static boolean isLetters(String word) {
    for (int i = 0; i < word.length(); i++) {
      if (!Character.isLetter(word.charAt(i))) {
        return false;
      }
    }
    return true;
  }

  private static void requireFit(Subcommand command, ParsedArguments arguments) {
    String what = "`hql " + command.name() + "`";
    for (Option option : arguments.options()) {
      if (!command.options().contains(option)) {
        throw UsageError.usage(what + " does not take --" + option.getLongOpt());
      }
    }
    String operand = command.operand();
    List<String> given = arguments.operands();
    int most = operand.isEmpty() ? 0 : 1;
    if (given.size() > most && !operand.endsWith("...")) {
      String hint =
          operand.equals("PROGRAM")
              ? "; quote the program and name files in it, or use `hql q`"
              : "";
      throw UsageError.usage("`" + given.get(most) + "` is one word too many for " + what + hint);
    } else if (given.size() < most && !operand.startsWith("[")) {
      throw UsageError.usage(what + (operand.endsWith("...") ? " needs " : " needs a ") + operand);
    }
  }
}
