package dev.hqlbook.conformance.run;

import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.DiagnosticPatterns;
import dev.hqlbook.conformance.book.EngineConfig;
import dev.hqlbook.conformance.book.EngineConfig.Rewrite;
import dev.hqlbook.conformance.book.Escapes;
import dev.hqlbook.conformance.book.Expectation;
import dev.hqlbook.conformance.book.Step;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.run.Mismatch.Part;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Compares a step's output with the book's, under the engine's allowances ({@code
 * book/harness/examples.md}).
 */
record Judge(EngineConfig engine, DiagnosticPatterns patterns) {
  /** Compares output that was {@link #rewritten} already. */
  List<Mismatch> compare(Step step, Output actual) {
    Expectation stated = step.expected();
    Output expected = stated.output();

    if (actual.equals(expected)) {
      return List.of();
    }
    boolean files = step.pipeline().showsFiles();
    String of = step.command() == null ? "" : " of `" + firstLine(step.command()) + "`";
    List<Mismatch> mismatches = new ArrayList<>();
    if (!actual.stdout().equals(expected.stdout())) {
      Part part = files ? Part.FILE : Part.OUTPUT;
      mismatches.add(stream(part, of, step, stated.line(), expected.stdout(), actual.stdout()));
    }
    if (!actual.stderr().equals(expected.stderr())) {
      Part part = files ? Part.FILE : Part.ERROR;
      Mismatch found =
          stream(part, of, step, stated.stderrLine(), expected.stderr(), actual.stderr());
      if (files || !engine.locationsOnly()) {
        mismatches.add(found);
      } else {
        new DiagnosticComparison(
                patterns, Objects.requireNonNullElse(engine.patterns(), patterns.parts()))
            .difference(expected.stderr(), actual.stderr())
            .map(
                why -> new Mismatch(part, found.line(), found.summary() + ": " + why, found.diff()))
            .ifPresent(mismatches::add);
      }
    }
    if (actual.status() != expected.status()) {
      String summary =
          "the status"
              + of
              + " differs: expected "
              + expected.status()
              + ", got "
              + actual.status();
      mismatches.add(new Mismatch(Part.STATUS, stated.statusLine(), summary, ""));
    }
    return mismatches;
  }

  private static Mismatch stream(
      Part part, String of, Step step, int firstLine, Bytes expected, Bytes actual) {
    Bytes feed = Bytes.of("\n");
    String summary = "the " + part.label() + of + " differs";
    boolean lacksFeed = actual.concat(feed).equals(expected);
    if (lacksFeed && step.command() != null && (actual.isEmpty() || actual.endsLine())) {
      summary +=
          ": the book's blank line counts as output, unless book.toml has blank-lines = \"spacing\"";
    } else if (lacksFeed && !actual.isEmpty()) {
      summary += ": the final newline is missing";
    } else if (!expected.isEmpty() && expected.concat(feed).equals(actual)) {
      summary += ": there is an extra final newline";
    } else if (step.command() != null && addsOnlyComments(expected, actual)) {
      summary +=
          ": a `#` line directly above a command is a comment; to expect it as output, end it in ` (esc)`";
    }
    int line = expected.isEmpty() ? step.line() : firstLine + Diff.equalLines(expected, actual);
    return new Mismatch(part, line, summary, Diff.of(expected, actual));
  }

  /** Whether the output is the expected one followed by lines that start with {@code #}. */
  private static boolean addsOnlyComments(Bytes expected, Bytes actual) {
    return actual.commonPrefix(expected) == expected.size()
        && actual
            .slice(expected.size(), actual.size())
            .text()
            .lines()
            .allMatch(line -> line.startsWith("#"));
  }

  /**
   * Puts variables for the directories that differ from run to run, unless the book spells them
   * out.
   */
  static Output portable(Step step, Output printed, Map<String, String> directories) {
    Output expected = step.expected().output();
    if (printed.equals(expected) || step.expected().fittedTo(printed).output().equals(expected)) {
      return printed;
    }
    return new Output(
        portable(printed.stdout(), expected.stdout(), directories),
        portable(printed.stderr(), expected.stderr(), directories),
        printed.status());
  }

  private static Bytes portable(Bytes stream, Bytes expected, Map<String, String> directories) {
    if (stream.equals(expected)) {
      return stream;
    }
    // Latin-1 has a character for each byte, so any output survives.
    String text = new String(stream.toArray(), StandardCharsets.ISO_8859_1);
    for (Map.Entry<String, String> directory : directories.entrySet()) {
      String path =
          new String(Bytes.of(directory.getValue()).toArray(), StandardCharsets.ISO_8859_1);
      if (text.contains(path)) {
        text =
            text.replaceAll(
                "(?<![\\w.]|:/)" + Pattern.quote(path) + "(?!\\.?[\\w-])",
                Matcher.quoteReplacement("$" + directory.getKey()));
      }
    }
    return Bytes.of(text.getBytes(StandardCharsets.ISO_8859_1));
  }

  /** What a step printed, after the engine's rewrites. Files stay as they are. */
  Output rewritten(Step step, Output printed) {
    if (engine.rewrites().isEmpty() || step.pipeline().showsFiles()) {
      return printed;
    }
    Bytes stdout = printed.stdout();
    Bytes stderr = printed.stderr();
    for (Rewrite rewrite : engine.rewrites()) {
      stdout = rewrite.stdout() ? apply(rewrite, stdout) : stdout;
      stderr = rewrite.stderr() ? apply(rewrite, stderr) : stderr;
    }
    return new Output(stdout, stderr, printed.status());
  }

  /**
   * Applies a rewrite to a stream, unless the stream is not UTF-8 and would be corrupted as text.
   */
  private static Bytes apply(Rewrite rewrite, Bytes stream) {
    String text = stream.text();
    if (!Bytes.of(text).equals(stream)) {
      return stream;
    }
    try {
      return Bytes.of(rewrite.pattern().matcher(text).replaceAll(rewrite.replacement()));
    } catch (StackOverflowError e) {
      throw new BookException(
          "the rewrite `"
              + rewrite.pattern()
              + "` repeats a group too often; use a character class");
    }
  }

  private static String firstLine(String command) {
    String line = command.lines().findFirst().orElse("");
    boolean cut = line.length() > 70 || line.length() < command.length();
    return Escapes.forLog(cut ? line.substring(0, Math.min(70, line.length())) + "…" : line);
  }
}
