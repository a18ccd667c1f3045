package dev.hqlbook.conformance.book;

import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.transcript.CommandError;
import dev.hqlbook.conformance.transcript.CommandParser;
import dev.hqlbook.conformance.transcript.ShellCommand;
import dev.hqlbook.conformance.transcript.ShellPipeline;
import dev.hqlbook.conformance.transcript.ShellWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Parses the fences of an example into its steps ({@code book/harness/transcripts.md}). */
record StepReader(SourceText source, BookConfig config) {
  static boolean isTranscript(Fence fence) {
    return (fence.language().equalsIgnoreCase("text")
            || fence.language().equalsIgnoreCase("console"))
        && opensWithCommand(fence.content());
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
      return List.of(run(fence, text, directives, expect(lines, result.line() + 1, result.line())));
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

  private Step run(Fence fence, String text, Directives directives, Expectation expected) {
    String mode = Objects.requireNonNullElse(directives.mode, BookConfig.DEFAULT_MODE);
    List<String> arguments = new ArrayList<>(Objects.requireNonNull(config.modes().get(mode)));
    Bytes input = arguments.contains(BookConfig.PROGRAM) ? Bytes.EMPTY : Bytes.of(text);
    arguments.replaceAll(argument -> argument.equals(BookConfig.PROGRAM) ? text : argument);
    arguments.addAll(directives.arguments);
    ShellCommand command = ShellCommand.engine(config.command(), arguments);
    return new Step(
        fence.line(), null, new ShellPipeline(List.of(command), input, false), expected);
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
    List<String> typed = ShellWords.commandLines(lines);
    String command = String.join("\n", typed).substring(2);
    int end = lines.size();
    while (!last && end > typed.size() && OutputNotation.isComment(lines.get(end - 1))) {
      end--;
    }
    try {
      ShellPipeline pipeline = parser.parse(command);
      return new Step(
          line,
          command,
          pipeline,
          expect(lines.subList(typed.size(), end), line + typed.size(), line));
    } catch (CommandError e) {
      throw source.fault(line, String.valueOf(e.getMessage()));
    }
  }

  private Expectation expect(List<String> lines, int first, int stepLine) {
    return OutputNotation.read(lines, first, stepLine, source, config.diagnostics());
  }

  private CommandParser parser(@Nullable String program) {
    return new CommandParser(config.command(), config.programs(), program);
  }
}
