package dev.hqlbook.conformance.bless;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.Chapter;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.book.Fence;
import dev.hqlbook.conformance.book.SourceText;
import dev.hqlbook.conformance.book.Step;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.Features;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.files.AtomicFile;
import dev.hqlbook.conformance.report.VerdictText;
import dev.hqlbook.conformance.run.Mismatch;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Runner;
import dev.hqlbook.conformance.run.Tally;
import dev.hqlbook.conformance.run.Verdict;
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
 * @param diffs in a dry run, the unified diff of each chapter that would be rewritten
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
  record Observed(Example example, Result result, Map<Integer, Output> printed) {}

  /** Runs the examples, and atomically rewrites each chapter that has an outdated one. */
  public static Blessing apply(Runner runner, List<Example> examples, int jobs) {
    return of(runner, examples, jobs, false);
  }

  /** Does all that {@link #apply} does but write, and keeps the diffs. */
  public static Blessing preview(Runner runner, List<Example> examples, int jobs) {
    return of(runner, examples, jobs, true);
  }

  private static Blessing of(Runner runner, List<Example> examples, int jobs, boolean dryRun) {
    List<Observed> all = runner.each(examples, jobs, e -> observe(runner, e), each -> true);
    Map<String, List<Observed>> failing =
        all.stream()
            .filter(seen -> seen.result().verdict().kind().failed())
            .collect(Collectors.groupingBy(seen -> seen.example().chapter()));
    Tally tally = Tally.of(all.stream().map(Observed::result).toList());
    Blessing blessing =
        new Blessing(
            new ArrayList<>(),
            new ArrayList<>(),
            tally.passed(),
            tally.skipped(),
            dryRun,
            new ArrayList<>());
    for (Chapter chapter : runner.book().chapters()) {
      if (failing.containsKey(chapter.path())) {
        blessing.bless(chapter, failing.get(chapter.path()), runner);
      }
    }
    return blessing;
  }

  private void bless(Chapter chapter, List<Observed> failing, Runner runner) {
    Map<String, String> obstacles = new HashMap<>();
    List<Observed> stale = new ArrayList<>();
    for (Observed seen : failing) {
      obstacle(seen, runner)
          .ifPresentOrElse(why -> obstacles.put(seen.example().id(), why), () -> stale.add(seen));
    }
    List<Example> now = chapter.examples();
    try {
      now = stale.isEmpty() ? now : rewrite(chapter, stale, runner);
    } catch (BookException e) {
      stale.forEach(seen -> obstacles.put(seen.example().id(), String.valueOf(e.getMessage())));
    }
    Set<String> ids = stale.stream().map(seen -> seen.example().id()).collect(Collectors.toSet());
    for (Example example : now) {
      String place = example.file() + ":" + example.line() + ": ";
      if (obstacles.containsKey(example.id())) {
        refused.add(place + "not blessed " + example.id() + ": " + obstacles.get(example.id()));
      } else if (ids.contains(example.id())) {
        changed.add(place + (dryRun ? "would bless " : "blessed ") + example.id());
      }
    }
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

  private static Observed observe(Runner runner, Example example) {
    Map<Integer, Output> printed = new HashMap<>();
    Result result = runner.run(example, (step, output) -> printed.put(step.line(), output));
    return new Observed(example, result, printed);
  }

  private static Optional<String> obstacle(Observed seen, Runner runner) {
    Example example = seen.example();
    if (seen.result().verdict() instanceof Verdict.Broke) {
      return Optional.of(VerdictText.headline(seen.result()));
    }
    if (example.isLive() && !runner.info().features().contains(Features.IDLE)) {
      return Optional.of("only an engine with `idle` knows when a live program has printed all");
    }
    OptionalInt swallowed = swallowedLine(seen);
    if (swallowed.isPresent()) {
      return Optional.of(
          "its fence has swallowed the opening line of another, or a heading, at line "
              + swallowed.getAsInt()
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

  private static List<String> diff(Chapter chapter, Bytes source) {
    List<String> old = chapter.source().text().lines().toList();
    String name = chapter.file().toString();
    return UnifiedDiffUtils.generateUnifiedDiff(
        name, name, old, DiffUtils.diff(old, source.text().lines().toList()), 3);
  }

  /** Rewrites a chapter, and returns the examples that it then has. */
  private List<Example> rewrite(Chapter chapter, List<Observed> stale, Runner runner) {
    Splicer splicer =
        new Splicer(new SourceText(chapter.file(), chapter.source()), runner.book().config());
    Map<String, Map<Integer, Output>> printed = new HashMap<>();
    for (Observed seen : stale) {
      splicer.restate(seen.example(), seen.printed());
      printed.put(seen.example().id(), seen.printed());
    }
    Bytes source = splicer.finish();
    List<Example> after =
        Chapter.parse(chapter.path(), chapter.file(), source, runner.book().config()).examples();
    if (!meaning(chapter.examples(), printed).equals(meaning(after, Map.of()))) {
      throw new BookException("the chapter would not read back as it should");
    }
    if (dryRun) {
      diffs.addAll(diff(chapter, source));
      return chapter.examples();
    }
    if (!SourceText.read(chapter.file()).bytes().equals(chapter.source())) {
      throw new BookException("the chapter was edited during the run");
    }
    AtomicFile.write(chapter.file(), source);
    return after;
  }

  /** What examples run and expect, apart from where they stand. */
  private static List<List<Object>> meaning(
      List<Example> examples, Map<String, Map<Integer, Output>> printed) {
    List<List<Object>> steps = new ArrayList<>();
    for (Example example : examples) {
      Map<Integer, Output> outputs = printed.getOrDefault(example.id(), Map.of());
      for (Step step : example.steps()) {
        Output seen = outputs.get(step.line());
        Output output =
            seen == null ? step.expected().output() : step.expected().fittedTo(seen).output();
        steps.add(List.of(example.id(), step.pipeline(), output));
      }
    }
    return steps;
  }
}
