package dev.hqlbook.conformance.book;

import dev.hqlbook.conformance.dialect.Dialect;
import dev.hqlbook.conformance.dialect.StatedOutput;
import dev.hqlbook.conformance.dialect.StreamPattern;
import dev.hqlbook.conformance.dialect.Wildcard;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.transcript.ShellScript;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Reads and writes the notation for standard output, standard error and status in a fence. Any
 * output survives the round trip ({@code book/harness/examples.md}).
 */
public final class OutputNotation {
  private static final String STDERR = "[stderr]";
  private static final String NO_NEWLINE = "[no newline]";
  private static final Pattern EXIT = Pattern.compile("\\[exit (-?\\d{1,9})\\]");

  private static final Pattern CRAM_EXIT =
      Pattern.compile("\\[(?:exit )?((?<= )-?\\d{1,9}|\\d{1,3})\\]");

  /** The mark of a missing line feed, which cram puts before a line's other mark. */
  private static final Pattern NO_EOL =
      Pattern.compile(" \\(no-eol\\)(?=(?: \\((?:esc|glob|re)\\))?\\z)");

  private final DiagnosticPatterns patterns;
  private final Dialect dialect;
  private final boolean cram;
  private final boolean prompts;
  private final boolean spaced;
  private final Pattern exit;

  /** The notation of a book's transcripts, or else of the output under its programs. */
  public OutputNotation(BookConfig config, boolean transcript) {
    patterns = config.diagnostics();
    dialect = config.dialect();
    cram = transcript && dialect.hasCramMarks();
    prompts = transcript && dialect.shell() != null;
    spaced = transcript && dialect.spaced();
    exit = cram ? CRAM_EXIT : EXIT;
  }

  /** Whether a line of a transcript is a command. */
  static boolean isCommand(String line) {
    return line.startsWith("$ ") && !line.endsWith(Escapes.MARK);
  }

  /** Whether a line of a transcript is a comment, if it stands directly above a command. */
  static boolean isComment(String line) {
    return line.startsWith("#") && !line.endsWith(Escapes.MARK);
  }

  /** Whether a line is no output if it stands at the end of one. */
  boolean isSpacing(String line) {
    return spaced && line.isBlank();
  }

  /** The lines that state an output above another command, where the last must be no comment. */
  public List<String> writeAboveCommand(StatedOutput output) {
    List<String> lines = write(output);
    int last = lines.size() - 1;
    if (last >= 0 && isComment(lines.get(last))) {
      String line = lines.get(last);
      if (dialect.wildcards() && Wildcard.isOne(line)) {
        // A wildcard takes no (esc), so the status keeps it apart from the command.
        lines.add("[exit " + output.status() + "]");
      } else {
        lines.set(last, escaped(Bytes.of(line)));
      }
    }
    return lines;
  }

  /**
   * Reads the lines of an expectation.
   *
   * @param first the number of the first line
   * @param stepLine where to report what no line states
   */
  Expectation read(List<String> lines, int first, int stepLine, SourceText source) {
    int end = lines.size();
    int status = 0;
    int statusLine = stepLine;
    boolean stated = false;
    if (end > 0 && lines.get(end - 1).startsWith("[")) {
      Matcher last = exit.matcher(lines.get(end - 1));
      stated = last.matches();
      if (stated) {
        end--;
        status = Integer.parseInt(last.group(1));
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
    StreamPattern stdout = pattern(lines.subList(0, split), first, source);
    StreamPattern stderr = pattern(lines.subList(errors, end), first + errors, source);
    if (dialect.merged()) {
      stdout = stdout.followedBy(stderr);
      stderr = new StreamPattern(Bytes.EMPTY, Map.of());
    }
    return new Expectation(
        new StatedOutput(stdout, stderr, status, dialect.merged()),
        first,
        first + lines.size(),
        first + errors,
        statusLine);
  }

  private StreamPattern pattern(List<String> written, int first, SourceText source) {
    List<String> lines = written;
    int last = lines.size() - 1;
    if (cram && last >= 0 && NO_EOL.matcher(lines.get(last)).find()) {
      lines = new ArrayList<>(written);
      lines.set(last, NO_EOL.matcher(lines.get(last)).replaceFirst(""));
      lines.add(NO_NEWLINE);
    }
    Map<Integer, Wildcard> wildcards = new TreeMap<>();
    for (int i = 0; dialect.wildcards() && i < lines.size(); i++) {
      try {
        if (Wildcard.isOne(lines.get(i))) {
          wildcards.put(i, new Wildcard(lines.get(i)));
        }
      } catch (PatternSyntaxException e) {
        // cram takes such a line for plain text.
        if (!cram) {
          throw source.fault(first + i, "this is no regular expression: " + e.getDescription());
        }
      }
    }
    return new StreamPattern(stream(lines, first, source), wildcards);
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
  public List<String> write(StatedOutput output) {
    List<String> lines = new ArrayList<>(spell(output.stdout(), true));
    List<String> errors = spell(output.stderr(), false);
    if (!errors.isEmpty() && !opensStderr(errors.get(0), patterns)) {
      lines.add(STDERR);
    }
    lines.addAll(errors);
    int implied = lines.stream().anyMatch(line -> fails(line, patterns)) ? patterns.status() : 0;
    if (output.status() != implied) {
      boolean brief = cram && output.status() >= 0 && output.status() <= 999;
      lines.add((brief ? "[" : "[exit ") + output.status() + "]");
    }
    int last = lines.size() - 1;
    if (last >= 0 && isSpacing(lines.get(last))) {
      lines.set(last, escaped(Bytes.of(lines.get(last))));
    }
    return lines;
  }

  private List<String> spell(StreamPattern stream, boolean stdout) {
    List<String> lines = new ArrayList<>();
    for (Bytes whole : stream.text().lines()) {
      Bytes line = whole.endsLine() ? whole.slice(0, whole.size() - 1) : whole;
      String text = line.text();
      boolean misleads =
          text.equals(STDERR)
              || text.equals(NO_NEWLINE)
              || exit.matcher(text).matches()
              || (cram && NO_EOL.matcher(text).find())
              || (dialect.wildcards() && Wildcard.isOne(text))
              || (prompts && lines.isEmpty() && ShellScript.isPrompted(text))
              || text.startsWith("$ ")
              || text.endsWith(Escapes.MARK)
              || (stdout && !dialect.merged() && patterns.opens(text));
      boolean asItIs =
          stream.wildcards().containsKey(lines.size()) || (!misleads && Escapes.isPlain(line));
      lines.add(asItIs ? text : escaped(line));
      if (!whole.endsLine()) {
        lines.add(NO_NEWLINE);
      }
    }
    return lines;
  }

  private String escaped(Bytes line) {
    String text = Escapes.encode(line) + Escapes.MARK;
    return cram ? NO_EOL.matcher(text).replaceFirst(" (no-eol\\\\x29") : text;
  }

  private static boolean opensStderr(String line, DiagnosticPatterns patterns) {
    return line.equals(STDERR) || (!line.endsWith(Escapes.MARK) && patterns.opens(line));
  }

  private static boolean fails(String line, DiagnosticPatterns patterns) {
    return !line.endsWith(Escapes.MARK) && patterns.fails(line);
  }
}
