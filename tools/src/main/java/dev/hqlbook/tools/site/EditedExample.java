package dev.hqlbook.tools.site;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.book.Step;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.transcript.CommandParser;
import dev.hqlbook.conformance.transcript.ShellCommand;
import dev.hqlbook.conformance.transcript.ShellPipeline;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An example as a reader has changed it.
 *
 * @param texts what the editors hold, by the name of the part, without a last line feed
 */
record EditedExample(Book book, Example example, Map<String, String> texts) {
  static final String PROGRAM = "program";

  static String command(int step) {
    return "command " + (step + 1);
  }

  static String file(String path) {
    return "file " + path;
  }

  Map<String, Bytes> files() {
    Map<String, Bytes> files = new TreeMap<>(book.filesOf(example));
    files.replaceAll(
        (path, content) -> {
          String text = texts.get(file(path));
          return text == null
              ? content
              : Bytes.of(content.endsLine() && !text.isEmpty() ? text + "\n" : text);
        });
    return files;
  }

  /** What the step at this index now runs. */
  ShellPipeline pipeline(int index) {
    Step step = example.steps().get(index);
    if (step.command() != null) {
      String old = wholeProgram(example);
      return parse(
          texts.getOrDefault(command(index), step.command()), old == null ? null : edited(old));
    }
    // The program is either an argument of its command or piped to it.
    ShellCommand command = step.pipeline().commands().get(0);
    List<String> arguments = new ArrayList<>(command.arguments());
    for (int i = arguments.size() - 1; i >= 0 && step.pipeline().input().isEmpty(); i--) {
      if (isProgram(arguments.get(i), ownLines())) {
        arguments.set(i, edited(arguments.get(i)));
        return new ShellPipeline(
            List.of(ShellCommand.engine(command.name(), arguments)), Bytes.EMPTY, false);
      }
    }
    return new ShellPipeline(
        List.of(command), Bytes.of(edited(step.pipeline().input().text())), false);
  }

  /** A whole program is the blocks that it is run with, and then the lines of its own fence. */
  static boolean isProgram(String argument, String ownLines) {
    return argument.equals(ownLines) || argument.endsWith("\n" + ownLines);
  }

  /** An example's program with its shared blocks, or the one that its transcript borrows. */
  static @Nullable String wholeProgram(Example example) {
    return example.steps().stream()
        .map(Step::program)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private String ownLines() {
    return example.program() == null ? "" : Panes.withoutLastLineFeed(example.program().content());
  }

  private String edited(String program) {
    String blocks = program.substring(0, program.length() - ownLines().length());
    return blocks + texts.getOrDefault(PROGRAM, ownLines());
  }

  /** Parses an edited command. Real programs are refused, whatever the book allows. */
  private ShellPipeline parse(String command, @Nullable String program) {
    return new CommandParser(book.config().command(), List.of(), program).parse(command);
  }
}
