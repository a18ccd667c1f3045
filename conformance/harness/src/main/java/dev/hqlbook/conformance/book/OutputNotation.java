package dev.hqlbook.conformance.book;

import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.Output;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads and writes the notation for standard output, standard error and status in a fence. Any
 * output survives the round trip ({@code book/harness/examples.md}).
 */
public final class OutputNotation {
  private static final String STDERR = "[stderr]";
  private static final String NO_NEWLINE = "[no newline]";
  private static final Pattern EXIT = Pattern.compile("\\[exit (-?\\d{1,9})\\]");

  private OutputNotation() {}

  /** Whether a line of a transcript is a command. */
  static boolean isCommand(String line) {
    return line.startsWith("$ ") && !line.endsWith(Escapes.MARK);
  }

  /** Whether a line of a transcript is a comment, if it stands directly above a command. */
  static boolean isComment(String line) {
    return line.startsWith("#") && !line.endsWith(Escapes.MARK);
  }

  /** The lines that state an output above another command, where the last must be no comment. */
  public static List<String> writeAboveCommand(Output output, DiagnosticPatterns patterns) {
    List<String> lines = write(output, patterns);
    int last = lines.size() - 1;
    if (last >= 0 && isComment(lines.get(last))) {
      lines.set(last, Escapes.encode(Bytes.of(lines.get(last))) + Escapes.MARK);
    }
    return lines;
  }

  /**
   * Reads the lines of an expectation.
   *
   * @param first the number of the first line
   * @param stepLine where to report what no line states
   */
  static Expectation read(
      List<String> lines, int first, int stepLine, SourceText source, DiagnosticPatterns patterns) {
    int end = lines.size();
    int status = 0;
    int statusLine = stepLine;
    boolean stated = false;
    if (end > 0 && lines.get(end - 1).startsWith("[exit ")) {
      Matcher exit = EXIT.matcher(lines.get(end - 1));
      stated = exit.matches();
      if (stated) {
        end--;
        status = Integer.parseInt(exit.group(1));
        statusLine = first + end;
      }
    }
    int split = 0;
    while (split < end && !opensStderr(lines.get(split), patterns)) {
      split++;
    }
    int errors = split < end && lines.get(split).equals(STDERR) ? split + 1 : split;
    for (int i = errors; i < end && !stated; i++) {
      if (fails(lines.get(i), patterns)) {
        status = patterns.status();
        statusLine = first + i;
        break;
      }
    }
    Bytes stdout = stream(lines.subList(0, split), first, source);
    Bytes stderr = stream(lines.subList(errors, end), first + errors, source);
    return new Expectation(
        new Output(stdout, stderr, status),
        first,
        first + lines.size(),
        first + errors,
        statusLine);
  }

  /** The bytes that lines stand for, on a stream or in an input file. */
  static Bytes stream(List<String> lines, int first, SourceText source) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int i = 0; i < lines.size(); i++) {
      if (!lines.get(i).equals(NO_NEWLINE)) {
        bytes.writeBytes(Escapes.decode(lines.get(i), source, first + i));
        if (i + 1 == lines.size() || !lines.get(i + 1).equals(NO_NEWLINE)) {
          bytes.write('\n');
        }
      } else if (i == 0 || i + 1 < lines.size()) {
        throw source.fault(
            first + i, NO_NEWLINE + " belongs under the last line; as text, end it in (esc)");
      }
    }
    return Bytes.of(bytes.toByteArray());
  }

  /** The lines that state an output, with no marker or escape that is not needed. */
  public static List<String> write(Output output, DiagnosticPatterns patterns) {
    List<String> lines = new ArrayList<>(spell(output.stdout(), true, patterns));
    List<String> errors = spell(output.stderr(), false, patterns);
    if (!errors.isEmpty() && !opensStderr(errors.get(0), patterns)) {
      lines.add(STDERR);
    }
    lines.addAll(errors);
    int implied = errors.stream().anyMatch(line -> fails(line, patterns)) ? patterns.status() : 0;
    if (output.status() != implied) {
      lines.add("[exit " + output.status() + "]");
    }
    return lines;
  }

  private static List<String> spell(Bytes stream, boolean stdout, DiagnosticPatterns patterns) {
    List<String> lines = new ArrayList<>();
    for (Bytes whole : stream.lines()) {
      Bytes line = whole.endsLine() ? whole.slice(0, whole.size() - 1) : whole;
      String text = line.text();
      boolean misleads =
          text.equals(STDERR)
              || text.equals(NO_NEWLINE)
              || EXIT.matcher(text).matches()
              || text.startsWith("$ ")
              || text.endsWith(Escapes.MARK)
              || (stdout && patterns.opens(text));
      lines.add(misleads || !Escapes.isPlain(line) ? Escapes.encode(line) + Escapes.MARK : text);
      if (!whole.endsLine()) {
        lines.add(NO_NEWLINE);
      }
    }
    return lines;
  }

  private static boolean opensStderr(String line, DiagnosticPatterns patterns) {
    return line.equals(STDERR) || (!line.endsWith(Escapes.MARK) && patterns.opens(line));
  }

  private static boolean fails(String line, DiagnosticPatterns patterns) {
    return !line.endsWith(Escapes.MARK) && patterns.fails(line);
  }
}
