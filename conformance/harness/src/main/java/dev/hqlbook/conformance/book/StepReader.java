package dev.hqlbook.conformance.book;

import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.transcript.CommandError;
import dev.hqlbook.conformance.transcript.CommandParser;
import dev.hqlbook.conformance.transcript.ShellCommand;
import dev.hqlbook.conformance.transcript.ShellPipeline;
import dev.hqlbook.conformance.transcript.ShellScript;
import dev.hqlbook.conformance.transcript.ShellWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Parses the fences of an example into its steps ({@code book/harness/transcripts.md}). */
record StepReader(SourceText source, BookConfig config) {
  private static final String SETUP = "setup:";

  boolean isTranscript(Fence fence) {
    String language = fence.language().toLowerCase(Locale.ROOT);
    return (language.equals("text")
            || language.equals("console")
            || config.dialect().transcripts().contains(language))
        && opensWithCommand(fence.content());
  }

  /** Whether a comment, without its brackets, holds commands that run unseen. */
  boolean isSetup(String comment) {
    return config.dialect().hasSetup() && comment.stripLeading().startsWith(SETUP);
  }

  /** The steps of such a comment: one for a real shell, and else one for each line. */
  List<Step> setup(String comment, int line) {
    String script = comment.strip().substring(SETUP.length()).strip();
    if (script.isEmpty()) {
      throw source.fault(line, "nothing follows `setup:`");
    }
    List<String> commands =
        config.dialect().shell() != null
            ? List.of(script)
            : script.lines().filter(text -> !text.isBlank()).toList();
    return commands.stream()
        .map(
            text ->
                new Step(
                    line, text, null, parse(text, parser(null), line), Expectation.silence(line)))
        .toList();
  }

  /** Whether the first line that is neither blank nor a comment is a command. */
  static boolean opensWithCommand(String content) {
    return content.contains("$ ")
        && content
            .lines()
            .dropWhile(StepReader::mayLead)
            .limit(1)
            .anyMatch(OutputNotation::isCommand);
  }

  private static boolean mayLead(String line) {
    return line.isBlank() || OutputNotation.isComment(line);
  }

  /** The steps of a program and of the fence under it, if there is one. */
  List<Step> program(Fence fence, String text, @Nullable Fence result, Directives directives) {
    if (result != null && !isTranscript(result)) {
      List<String> lines = result.content().lines().toList();
      return List.of(
          run(
              fence,
              text,
              directives,
              new OutputNotation(config, false)
                  .read(lines, result.line() + 1, result.line(), source)));
    }
    List<Step> steps = new ArrayList<>();
    CommandParser parser = parser(text);
    if (result != null) {
      steps.addAll(commands(result, parser));
    }
    if (!parser.usedProgram()) {
      steps.add(0, run(fence, text, directives, Expectation.silence(fence.line())));
    } else if (directives.shapeCommand()) {
      throw source.fault(
          directives.line, "the transcript runs this program; put the arguments there");
    }
    return steps;
  }

  /** The steps of a transcript that stands alone, where {@code '…'} is an earlier program. */
  List<Step> transcript(Fence fence, @Nullable String program) {
    return commands(fence, parser(program));
  }

  private Step run(Fence fence, String program, Directives directives, Expectation expected) {
    String text = whole(program);
    String mode = Objects.requireNonNullElse(directives.mode, BookConfig.DEFAULT_MODE);
    List<String> arguments = new ArrayList<>(Objects.requireNonNull(config.modes().get(mode)));
    Bytes input = arguments.contains(BookConfig.PROGRAM) ? Bytes.EMPTY : Bytes.of(text);
    arguments.replaceAll(argument -> argument.equals(BookConfig.PROGRAM) ? text : argument);
    arguments.addAll(directives.arguments);
    ShellCommand command = ShellCommand.engine(config.command(), arguments);
    return new Step(
        fence.line(), null, text, new ShellPipeline(List.of(command), input, false), expected);
  }

  private List<Step> commands(Fence fence, CommandParser parser) {
    List<String> lines = fence.content().lines().toList();
    List<Step> steps = new ArrayList<>();
    BookErrors faults = new BookErrors();
    int start = (int) lines.stream().takeWhile(StepReader::mayLead).count();
    while (start < lines.size()) {
      int end = start + 1;
      while (end < lines.size() && !OutputNotation.isCommand(lines.get(end))) {
        end++;
      }
      List<String> written = lines.subList(start, end);
      int line = fence.line() + 1 + start;
      boolean last = end == lines.size();
      faults.during(() -> steps.add(command(written, line, last, parser)));
      start = end;
    }
    faults.raise();
    return steps;
  }

  /** Reads a command and its output, which stops at the comments above the next command. */
  private Step command(List<String> lines, int line, boolean last, CommandParser parser) {
    List<String> typed =
        config.dialect().shell() == null
            ? ShellWords.commandLines(lines)
            : ShellScript.commandLines(lines);
    String command = String.join("\n", typed).substring(2);
    int end = lines.size();
    OutputNotation notation = new OutputNotation(config, true);
    while (end > typed.size()
        && (notation.isSpacing(lines.get(end - 1))
            || (!last && OutputNotation.isComment(lines.get(end - 1))))) {
      end--;
    }
    ShellPipeline pipeline = parse(command, parser, line);
    List<String> output = lines.subList(typed.size(), end);
    return new Step(
        line,
        command,
        parser.usedProgram() ? parser.program() : null,
        pipeline,
        notation.read(output, line + typed.size(), line, source));
  }

  private ShellPipeline parse(String command, CommandParser parser, int line) {
    String shell = config.dialect().shell();
    try {
      return shell == null ? parser.parse(command) : parser.forShell(shell, command);
    } catch (CommandError e) {
      throw source.fault(line, String.valueOf(e.getMessage()));
    }
  }

  /** A program as the engine gets it. */
  private String whole(String program) {
    return config.dialect().finalNewline() ? program + "\n" : program;
  }

  private CommandParser parser(@Nullable String program) {
    return new CommandParser(
        config.command(), config.programs(), program == null ? null : whole(program));
  }
}
