package dev.hqlbook.conformance.bless;

import dev.hqlbook.conformance.book.BookConfig;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.book.Fence;
import dev.hqlbook.conformance.book.OutputNotation;
import dev.hqlbook.conformance.book.SourceText;
import dev.hqlbook.conformance.book.Step;
import dev.hqlbook.conformance.dialect.StatedOutput;
import dev.hqlbook.conformance.engine.Output;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds the edits of a chapter that put new lines in place of stale expectations. Markdown is never
 * rendered back, since parsing it loses line endings, tabs and the byte order mark.
 */
final class Splicer {
  /** A fence line: what lists and quotes put before it, then its run of backticks or tildes. */
  private static final Pattern FENCE = Pattern.compile("([^`~]*+)(`++|~++)");

  private final SourceText source;
  private final BookConfig config;
  private final List<Edit> edits = new ArrayList<>();

  Splicer(SourceText source, BookConfig config) {
    this.source = source;
    this.config = config;
  }

  /** Gives an example's steps new expectations. */
  void restate(Example example, Map<Integer, Output> printed) {
    Map<Step, List<String>> stated = new LinkedHashMap<>();
    List<String> all = new ArrayList<>();
    for (Step step : example.steps()) {
      Output output = printed.get(step.line());
      if (output != null) {
        boolean last = step.line() == example.steps().get(example.steps().size() - 1).line();
        OutputNotation notation = new OutputNotation(config, step.command() != null);
        StatedOutput fitted = step.expected().fittedTo(output);
        List<String> lines = last ? notation.write(fitted) : notation.writeAboveCommand(fitted);
        // An include stands for at least one line, so silence is written as its status.
        stated.put(step, lines.isEmpty() && isIncluded(step) ? List.of("[exit 0]") : lines);
        all.addAll(lines);
      }
    }
    Fence result = example.result();
    if (result == null) {
      addFence(Objects.requireNonNull(example.program()), all);
      return;
    }
    String marks = fenceAt(result.line()).group(2);
    int length = lengthFor(all, marks.charAt(0), marks.length());
    widen(result.line(), length);
    stated.forEach(
        (step, lines) ->
            edits.add(
                new Edit(step.expected().line(), step.expected().endLine(), spelt(lines, result))));
    widen(result.endLine(), length);
  }

  List<Edit> edits() {
    return edits;
  }

  /** Whether a step's expected output starts in another file than the line above it. */
  private boolean isIncluded(Step step) {
    int line = step.expected().line();
    return line < step.expected().endLine()
        && !source.origins().of(line).file().equals(source.origins().of(line - 1).file());
  }

  /** Adds an output fence under a program that has none. */
  private void addFence(Fence program, List<String> lines) {
    String marks = "`".repeat(lengthFor(lines, '`', 3));
    String text =
        (lineBreak(program.endLine()).isEmpty() ? lineBreak(program.line()) : "")
            + spelt(List.of("", marks + "text"), program)
            + spelt(lines, program)
            + spelt(List.of(marks), program);
    edits.add(new Edit(program.endLine() + 1, program.endLine() + 1, text));
  }

  /** Lines with the indent, the quote marks and the line ending of a fence. */
  private String spelt(List<String> lines, Fence like) {
    String prefix =
        fenceAt(like.line())
            .group(1)
            .replace("\uFEFF", "")
            .replaceAll(">(?![ \t])", "> ")
            .replaceAll("[^>\t]", " ");
    String end = lineBreak(like.line());
    return lines.stream()
        .map(line -> (line.isEmpty() ? prefix.stripTrailing() : prefix + line) + end)
        .collect(Collectors.joining());
  }

  private void widen(int line, int length) {
    Matcher fence = fenceAt(line);
    String more =
        fence.group(2).substring(0, 1).repeat(Math.max(0, length - fence.group(2).length()));
    if (!more.isEmpty()) {
      String text = new StringBuilder(source.line(line)).insert(fence.end(), more).toString();
      edits.add(new Edit(line, line + 1, text));
    }
  }

  /** The length of a fence that none of these lines could close. */
  private static int lengthFor(List<String> lines, char mark, int least) {
    int length = least;
    for (String line : lines) {
      long run = line.stripLeading().chars().takeWhile(c -> c == mark).count();
      length = Math.max(length, (int) run + 1);
    }
    return length;
  }

  private Matcher fenceAt(int line) {
    Matcher fence = FENCE.matcher(source.line(line));
    if (!fence.lookingAt()) {
      throw source.fault(line, "no fence is where one was read");
    }
    return fence;
  }

  private String lineBreak(int line) {
    String text = source.line(line);
    return text.endsWith("\r\n")
        ? "\r\n"
        : text.endsWith("\n") ? "\n" : text.endsWith("\r") ? "\r" : "";
  }
}
