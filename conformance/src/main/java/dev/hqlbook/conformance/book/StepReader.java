package dev.hqlbook.conformance.book;

import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.transcript.Command;
import dev.hqlbook.conformance.transcript.CommandError;
import dev.hqlbook.conformance.transcript.CommandParser;
import dev.hqlbook.conformance.transcript.Pipeline;
import dev.hqlbook.conformance.transcript.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns the fences of an example into the steps that run it. */
record StepReader(SourceText source, BookConfig config) {
  static boolean isTranscript(Fence fence) {
    return (fence.language().equalsIgnoreCase("text")
            || fence.language().equalsIgnoreCase("console"))
        && fence.content().startsWith("$ ")
        && OutputNotation.isCommand(fence.content().substring(0, fence.content().indexOf('\n')));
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
    Command command = Command.engine(config.command(), arguments);
    return new Step(fence.line(), null, new Pipeline(List.of(command), input, false), expected);
  }

  private List<Step> commands(Fence fence, CommandParser parser) {
    List<String> lines = fence.content().lines().toList();
    List<Step> steps = new ArrayList<>();
    int start = 0;
    while (start < lines.size()) {
      int end = start + 1;
      while (end < lines.size() && !OutputNotation.isCommand(lines.get(end))) {
        end++;
      }
      int output = start + Words.commandLength(lines.subList(start, end));
      String command = String.join("\n", lines.subList(start, output)).substring(2);
      int line = fence.line() + 1 + start;
      try {
        Pipeline pipeline = parser.parse(command);
        Expectation expected = expect(lines.subList(output, end), fence.line() + 1 + output, line);
        steps.add(new Step(line, command, pipeline, expected));
      } catch (CommandError e) {
        throw source.fault(line, String.valueOf(e.getMessage()));
      }
      start = end;
    }
    return steps;
  }

  private Expectation expect(List<String> lines, int first, int stepLine) {
    return OutputNotation.read(lines, first, stepLine, source, config.diagnostics());
  }

  private CommandParser parser(@Nullable String program) {
    return new CommandParser(config.command(), config.programs(), program);
  }
}
