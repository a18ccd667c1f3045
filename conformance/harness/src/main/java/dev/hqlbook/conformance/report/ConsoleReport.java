package dev.hqlbook.conformance.report;

import dev.hqlbook.conformance.book.Escapes;
import dev.hqlbook.conformance.run.Gate;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Runner;
import dev.hqlbook.conformance.run.Tally;
import dev.hqlbook.conformance.run.Verdict;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Prints a run's progress: each failure in full, then the counts ({@code book/harness/running.md}).
 */
public final class ConsoleReport {
  private static final String RED = "31";
  private static final String GREEN = "32";
  private static final String YELLOW = "33";
  private static final String BOLD = "1";
  private static final String FAINT = "2";
  private static final long REDRAW_NANOS = 80_000_000;
  private static final int BAR = 24;

  private final PrintStream out;
  private final boolean colour;
  private final boolean progress;
  private final int total;
  private int done;
  private int failed;
  private long drawnAt = System.nanoTime() - REDRAW_NANOS;

  /** A report on {@code total} examples. With {@code progress}, the last line is a moving bar. */
  public ConsoleReport(PrintStream out, boolean colour, boolean progress, int total) {
    this.out = out;
    this.colour = colour;
    this.progress = progress;
    this.total = total;
  }

  /** Says which book is about to run, and on which engine. */
  public void start(Runner runner) {
    eraseBar();
    out.println(paint(FAINT, heading(runner)));
    out.flush();
  }

  /** The line that {@link #start} prints. */
  public static String heading(Runner runner) {
    String engine = (runner.info().name() + " " + runner.info().version()).strip();
    return Escapes.forLog(
            "Running " + runner.book().title() + " (" + runner.book().path() + ") on " + engine)
        .replace('\n', ' ');
  }

  /** Counts an example that needs no words. */
  public void advance() {
    done++;
    if (progress && System.nanoTime() - drawnAt >= REDRAW_NANOS) {
      drawnAt = System.nanoTime();
      int filled = (int) ((long) BAR * done / total);
      String bar =
          paint(failed > 0 ? RED : GREEN, "━".repeat(filled))
              + paint(FAINT, "─".repeat(BAR - filled));
      out.print(
          "\r" + bar + " " + done + "/" + total + (failed > 0 ? ", " + failed + " failed" : ""));
      out.flush();
    }
  }

  /**
   * Shows a failure, with the command that runs only its example, and any copy of its directory.
   */
  public void failure(Result result, String rerun, Optional<String> kept) {
    failed++;
    eraseBar();
    String place = result.file() + ":" + result.line();
    out.println(
        paint(BOLD + ";" + RED, "FAIL")
            + " "
            + paint(BOLD, Escapes.forLog(result.id()))
            + " ("
            + Escapes.forLog(place)
            + ")");
    for (String line : VerdictText.of(result).lines().map(Escapes::forLog).toList()) {
      String style = line.startsWith("- ") ? RED : line.startsWith("+ ") ? GREEN : "";
      boolean diff = !style.isEmpty() || line.startsWith("  ");
      out.println((diff ? "    " : "  ") + paint(style, line));
    }
    kept.ifPresent(
        where -> out.println("  " + paint(FAINT, "kept:") + " " + Escapes.forLog(where)));
    out.println("  " + paint(FAINT, "rerun:") + " " + Escapes.forLog(rerun));
    out.println();
    out.flush();
    advance();
  }

  /** Says what qualifies the run, then the counts as the last line. */
  public void finish(Report report, Gate gate, List<String> notes) {
    eraseBar();
    causes(report);
    List<Gate.Objection> objections = gate.objections(report.results());
    for (Gate.Objection objection : objections) {
      String text = gate.file() + ":" + objection.line() + ": " + objection.message();
      out.println(paint(RED, Escapes.forLog(text)));
    }
    if (!objections.isEmpty()) {
      out.println("If that is as it should be, run again with --update-baseline.");
    }
    Map<String, Integer> skips = new TreeMap<>();
    for (Result result : report.results()) {
      if (result.verdict() instanceof Verdict.Skipped skipped) {
        skips.merge(skipped.reason(), 1, Integer::sum);
      }
    }
    skips.forEach((reason, count) -> note("Skipped " + count + ": " + reason));
    long known = report.results().stream().filter(gate::expects).count();
    if (known > 0) {
      note("Known failures, listed in " + gate.file() + ": " + known);
    }
    gate.caveat(report.engine().features()).ifPresent(this::note);
    report.levelScores().ifPresent(out::println);
    out.println(Tally.apart(report.results()));
    report.allowances().sentences().forEach(this::note);
    if (!report.complete()) {
      note("Stopped at the first failure, with " + (total - report.results().size()) + " not run.");
    }
    notes.forEach(this::note);
    out.println(
        paint(
            BOLD + ";" + (gate.passes(report.results()) ? GREEN : RED), report.tally().summary()));
    out.flush();
  }

  /** Lists the largest causes of failure, known failures included, each with its first example. */
  private void causes(Report report) {
    if (report.tally().failed() < 2) {
      return;
    }
    List<Cause> causes = Cause.of(report.results());
    List<Cause> shown = causes.subList(0, Math.min(Cause.SHOWN, causes.size()));
    out.println(paint(BOLD, "Failures by cause:"));
    for (Cause cause : shown) {
      out.println(Escapes.forLog("%6s  %s".formatted(cause.failures().size(), cause.text())));
      String names = cause.names().isEmpty() ? "" : cause.commonNames() + "; ";
      out.println(
          paint(
              FAINT,
              Escapes.forLog("        " + names + "first: " + cause.failures().get(0).id())));
    }
    if (shown.size() < causes.size()) {
      int rest = causes.stream().skip(shown.size()).mapToInt(c -> c.failures().size()).sum();
      out.println("%6s  of %s other cause(s)".formatted(rest, causes.size() - shown.size()));
    }
    out.println();
  }

  /** Takes the progress bar away, so that something else can be printed. */
  public void eraseBar() {
    if (progress) {
      out.print("\r\033[K");
      drawnAt = System.nanoTime() - REDRAW_NANOS;
    }
  }

  private void note(String text) {
    out.println(paint(YELLOW, Escapes.forLog(text)));
  }

  private String paint(String style, String text) {
    return colour && !style.isEmpty() ? "\033[" + style + "m" + text + "\033[0m" : text;
  }
}
