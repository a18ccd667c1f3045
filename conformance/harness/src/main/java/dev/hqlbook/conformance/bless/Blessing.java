package dev.hqlbook.conformance.bless;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.Escapes;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.book.Fence;
import dev.hqlbook.conformance.book.Step;
import dev.hqlbook.conformance.engine.Features;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.report.VerdictText;
import dev.hqlbook.conformance.run.Mismatch;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Runner;
import dev.hqlbook.conformance.run.Tally;
import dev.hqlbook.conformance.run.Verdict;
import dev.hqlbook.conformance.transcript.ShellCommand;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Rewrites outdated expectations with the engine's output, and holds the outcome ({@code
 * book/harness/running.md}).
 *
 * @param changed a line for each example that was rewritten, with its place now
 * @param refused a line for each that is wrong and was left as it was
 * @param diffs in a dry run, the unified diff of each file that would be rewritten
 */
public record Blessing(
    List<String> changed,
    List<String> refused,
    int unchanged,
    int skipped,
    boolean dryRun,
    List<String> diffs) {
  /** A line that opens a fence, since a closing one has no info string. */
  private static final Pattern OPENING = Pattern.compile("\\s*+(?:`{3,}+|~{3,}+)\\s*+[^`]++");

  /** A section's heading. A single {@code #} is more often a comment in output. */
  private static final Pattern HEADING = Pattern.compile("#{2,6} \\S");

  /** An example with what its stale steps printed, by the lines of those steps. */
  record Observed(Example example, Result result, Map<Integer, Output> printed) {
    /** Names one of its lines, where that is now that the examples above are rewritten. */
    String mention(int line, Example now) {
      return now.origins().mention(line + now.line() - example.line());
    }
  }

  /** Runs the examples, and atomically rewrites each file that holds an outdated one. */
  public static Blessing apply(Runner runner, List<Example> examples, int jobs) {
    return of(runner, examples, jobs, false);
  }

  /** Does all that {@link #apply} does but write, and keeps the diffs. */
  public static Blessing preview(Runner runner, List<Example> examples, int jobs) {
    return of(runner, examples, jobs, true);
  }

  private static Blessing of(Runner runner, List<Example> examples, int jobs, boolean dryRun) {
    Set<String> chosen = examples.stream().map(Example::id).collect(Collectors.toSet());
    List<Observed> ran =
        runner.each(
            withForerunners(runner.book(), examples), jobs, e -> observe(runner, e), each -> true);
    List<Observed> all = ran.stream().filter(seen -> chosen.contains(seen.example().id())).toList();
    Tally tally = Tally.of(all.stream().map(Observed::result).toList());
    Blessing blessing =
        new Blessing(
            new ArrayList<>(),
            new ArrayList<>(),
            tally.passed(),
            tally.skipped(),
            dryRun,
            new ArrayList<>());
    Rewriter rewriter = new Rewriter(runner.book(), dryRun);
    Map<String, Observed> stuck = new HashMap<>();
    Map<String, String> obstacles = new HashMap<>();
    Map<String, String> derailed = new HashMap<>();
    for (Observed seen : ran) {
      Example example = seen.example();
      if (!seen.result().verdict().kind().failed()) {
        continue;
      }
      if (runner.book().config().dialect().chapterSession()
          && unrunCommand(seen, example).isPresent()) {
        derailed.putIfAbsent(example.chapter(), "its session could not run " + example.id());
      }
      if (!chosen.contains(example.id())) {
        continue;
      }
      if (obstacle(seen, example, runner).isPresent()) {
        stuck.put(example.id(), seen);
      } else if (derailed.containsKey(example.chapter())) {
        obstacles.put(example.id(), derailed.get(example.chapter()));
      } else {
        rewriter.restate(example, seen.printed());
      }
    }
    List<Example> now = rewriter.finish();
    obstacles.putAll(rewriter.refusals());
    blessing.diffs.addAll(rewriter.diffs());
    for (Example example : now) {
      String place = example.location() + ": ";
      String why =
          Optional.ofNullable(stuck.get(example.id()))
              .flatMap(seen -> obstacle(seen, example, runner))
              .orElse(obstacles.get(example.id()));
      if (why != null) {
        blessing.refused.add(place + "not blessed " + example.id() + ": " + why);
      } else if (rewriter.restates(example)) {
        String verb = dryRun ? "would bless " : "blessed ";
        blessing.changed.add(place + verb + example.id() + rewriter.elsewhere(example));
      }
    }
    return blessing;
  }

  /** Each change and refusal, then the counts. */
  public String text() {
    List<String> lines = new ArrayList<>(diffs);
    lines.addAll(changed);
    lines.addAll(refused);
    lines.add(
        changed.size()
            + (dryRun ? " to bless, " : " blessed, ")
            + unchanged
            + " unchanged"
            + (refused.isEmpty() ? "" : ", " + refused.size() + " not blessed")
            + (skipped == 0 ? "" : ", " + skipped + " skipped"));
    return String.join("\n", lines) + "\n";
  }

  /** The examples with those that their sessions run first, since one of those may go wrong. */
  private static List<Example> withForerunners(Book book, List<Example> examples) {
    if (!book.config().dialect().chapterSession()) {
      return examples;
    }
    Map<String, Integer> last =
        examples.stream().collect(Collectors.toMap(Example::chapter, Example::line, Math::max));
    return book.examples().stream()
        .filter(example -> example.line() <= last.getOrDefault(example.chapter(), 0))
        .toList();
  }

  private static Observed observe(Runner runner, Example example) {
    Map<Integer, Output> printed = new HashMap<>();
    Result result = runner.run(example, (step, output) -> printed.put(step.line(), output));
    return new Observed(example, result, printed);
  }

  /** Says which command a real shell or another program could not find or parse. */
  private static Optional<String> unrunCommand(Observed seen, Example now) {
    for (Step step : seen.example().steps()) {
      Output printed = seen.printed().get(step.line());
      if (printed != null && step.pipeline().commands().stream().anyMatch(Blessing::isForeign)) {
        Optional<String> complaint = ShellComplaints.unexpected(step.expected().output(), printed);
        if (complaint.isPresent()) {
          return Optional.of(
              "the command at "
                  + seen.mention(step.line(), now)
                  + " could not be run ("
                  + Escapes.printable(complaint.get())
                  + "); if the example is to show that, write it by hand");
        }
      }
    }
    return Optional.empty();
  }

  private static boolean isForeign(ShellCommand command) {
    return command.kind() == ShellCommand.Kind.SHELL || command.kind() == ShellCommand.Kind.PROGRAM;
  }

  private static Optional<String> obstacle(Observed seen, Example now, Runner runner) {
    Example example = seen.example();
    Optional<String> unrun = unrunCommand(seen, now);
    if (unrun.isPresent()) {
      return unrun;
    }
    if (seen.result().verdict() instanceof Verdict.Broke) {
      return Optional.of(VerdictText.headline(seen.result()));
    }
    if (example.isLive() && !runner.info().features().contains(Features.IDLE)) {
      return Optional.of("only an engine with `idle` knows when a live program has printed all");
    }
    OptionalInt swallowed = swallowedLine(seen);
    if (swallowed.isPresent()) {
      return Optional.of(
          "its fence has swallowed the opening line of another, or a heading, at "
              + seen.mention(swallowed.getAsInt(), now)
              + "; write the missing closing line, or delete that line if it is stale output");
    }
    if (seen.result().verdict() instanceof Verdict.Differed differed) {
      for (Mismatch mismatch : differed.mismatches()) {
        if (mismatch.part() == Mismatch.Part.DIRECTORY) {
          return Optional.of(mismatch.summary());
        }
      }
    }
    Step first = example.steps().get(0);
    if (first.command() == null
        && example.steps().size() > 1
        && seen.printed().containsKey(first.line())) {
      return Optional.of(
          "the program must be silent, or else be run in the transcript, by `$ "
              + runner.book().config().command()
              + " '…'`");
    }
    return Optional.empty();
  }

  /**
   * Finds a heading or a fence's opening line in the output to be replaced: a sign that a closing
   * line is missing and prose would be deleted.
   */
  private static OptionalInt swallowedLine(Observed seen) {
    Fence fence = seen.example().result();
    if (fence == null) {
      return OptionalInt.empty();
    }
    List<String> lines = fence.content().lines().toList();
    for (Step step : seen.example().steps()) {
      Output output = seen.printed().get(step.line());
      for (int line = step.expected().line();
          output != null && line < step.expected().endLine();
          line++) {
        String text = lines.get(line - fence.line() - 1);
        boolean heading =
            HEADING.matcher(text).lookingAt()
                && line > step.expected().line()
                && lines.get(line - fence.line() - 2).isBlank();
        if ((heading || OPENING.matcher(text.stripTrailing()).matches())
            && !output.stdout().concat(output.stderr()).text().contains(text)) {
          return OptionalInt.of(line);
        }
      }
    }
    return OptionalInt.empty();
  }
}
