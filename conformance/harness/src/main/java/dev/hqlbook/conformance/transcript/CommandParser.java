package dev.hqlbook.conformance.transcript;

import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.transcript.ShellCommand.Kind;
import dev.hqlbook.conformance.transcript.ShellWords.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses the command lines of one transcript, and refuses those that cannot run ({@code
 * book/harness/transcripts.md}).
 */
public final class CommandParser {
  private static final Pattern ASSIGNMENT = Pattern.compile("[A-Za-z_]\\w*=");

  private static final Pattern ELLIPSIS = Pattern.compile("(?<=\\s)'(?:…|\\.{3})'(?![^\\s|;&)<>])");

  private final String engine;
  private final List<String> programs;
  private final @Nullable String program;
  private boolean usedProgram;

  /**
   * A parser for one transcript.
   *
   * @param engine the name of the engine's command
   * @param programs the real programs that the book allows
   * @param program what {@code '…'} stands for, if anything
   */
  public CommandParser(String engine, List<String> programs, @Nullable String program) {
    this.engine = engine;
    this.programs = programs;
    this.program = program;
  }

  /** What {@code '…'} stands for, if anything. */
  public @Nullable String program() {
    return program;
  }

  /** Whether a line so far had {@code '…'}. */
  public boolean usedProgram() {
    return usedProgram;
  }

  /**
   * Reads what follows {@code $ }.
   *
   * @throws CommandError if it is wrong
   */
  public ShellPipeline parse(String line) {
    List<Token> tokens = ShellWords.tokens(line);
    boolean background = !tokens.isEmpty() && is(tokens.get(tokens.size() - 1), "&");
    int end = tokens.size() - (background ? 1 : 0);
    List<ShellCommand> commands = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= end; i++) {
      if (i == end || is(tokens.get(i), "|")) {
        commands.add(command(tokens.subList(start, i).iterator()));
        start = i + 1;
      }
    }
    for (ShellCommand command : commands) {
      boolean alone = commands.size() == 1 && command.from() == null && command.to() == null;
      if (background && !(alone && command.kind() == Kind.ENGINE)) {
        throw new CommandError(
            "only `"
                + engine
                + "` can end in `&`, without a pipe or a redirection"
                + CommandError.REAL_SHELL);
      }
      if (command.kind() == Kind.CONTROL && !alone) {
        throw new CommandError("`" + command.name() + "` takes no pipe or redirection");
      }
    }
    return new ShellPipeline(commands, Bytes.EMPTY, background);
  }

  /** Hands what follows {@code $ } to a real shell, unread but for {@code '…'}. */
  public ShellPipeline forShell(String shell, String line) {
    String script = line;
    if (program != null && ELLIPSIS.matcher(line).find()) {
      usedProgram = true;
      script =
          ELLIPSIS.matcher(line).replaceAll(Matcher.quoteReplacement(ShellWords.quote(program)));
    }
    ShellCommand command =
        new ShellCommand(Kind.SHELL, shell, List.of(script), Map.of(), null, null, false);
    return new ShellPipeline(List.of(command), Bytes.EMPTY, false);
  }

  private ShellCommand command(Iterator<Token> tokens) {
    Map<String, String> environment = new HashMap<>();
    List<String> words = new ArrayList<>();
    String from = null;
    String to = null;
    boolean append = false;
    while (tokens.hasNext()) {
      Token token = tokens.next();
      if (is(token, "&")) {
        throw new CommandError("`&` must end the line" + CommandError.REAL_SHELL);
      } else if (token.operator() && (is(token, "<") ? from : to) != null) {
        throw new CommandError(
            "a command takes one `<` and one `>` or `>>`" + CommandError.REAL_SHELL);
      } else if (is(token, "<")) {
        from = fileAfter(token, tokens);
      } else if (token.operator()) {
        to = fileAfter(token, tokens);
        append = is(token, ">>");
      } else if (words.isEmpty() && ASSIGNMENT.matcher(token.raw()).lookingAt()) {
        String[] parts = token.text().split("=", 2);
        environment.put(parts[0], parts[1]);
      } else {
        words.add(expand(token));
      }
    }
    if (words.isEmpty()) {
      throw new CommandError("a command is missing");
    }
    String name = words.remove(0);
    return new ShellCommand(check(name, words), name, words, environment, from, to, append);
  }

  private String expand(Token token) {
    if (!token.raw().equals("'…'") && !token.raw().equals("'...'")) {
      return token.text();
    }
    if (program == null) {
      throw new CommandError(token.raw() + " stands for a program, and this section has none yet");
    }
    usedProgram = true;
    return program;
  }

  private Kind check(String name, List<String> arguments) {
    if (name.equals(engine)) {
      return Kind.ENGINE;
    }
    if (programs.contains(name)) {
      return Kind.PROGRAM;
    }
    if (Utilities.NAMES.contains(name)) {
      Utilities.prepare(name, arguments);
      return Kind.UTILITY;
    }
    if (ControlCommand.NAMES.contains(name)) {
      ControlCommand.named(name).check(arguments);
      return Kind.CONTROL;
    }
    List<String> known = new ArrayList<>(List.of(engine));
    known.addAll(programs);
    known.addAll(Utilities.NAMES);
    known.addAll(ControlCommand.NAMES);
    throw new CommandError(
        "unknown command `"
            + name
            + "`; a transcript has "
            + String.join(", ", known)
            + ". If this is no example, write <!-- run: ignore --> above the fence"
            + CommandError.REAL_SHELL);
  }

  private static String fileAfter(Token operator, Iterator<Token> tokens) {
    Token file = tokens.hasNext() ? tokens.next() : operator;
    if (file.operator()) {
      throw new CommandError("`" + operator.text() + "` needs a file");
    }
    return file.text();
  }

  private static boolean is(Token token, String operator) {
    return token.operator() && token.text().equals(operator);
  }
}
