package dev.hqlbook.conformance.run;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.Escapes;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.book.InputFile;
import dev.hqlbook.conformance.book.Step;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.EngineFailure;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.engine.Session;
import dev.hqlbook.conformance.transcript.TranscriptShell;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs the examples that share one session, in order: a single one, or under {@code session =
 * "chapter"} those of a chapter ({@code book/harness/shell.md}).
 */
final class Sitting implements AutoCloseable {
  private final Book book;
  private final Judge judge;
  private final List<String> ignoredFiles;
  private final List<Example> examples;
  private final Predicate<Example> runs;
  private final Function<Map<String, Bytes>, Session> opener;

  /** The commands and outputs so far, which name files for the later examples too. */
  private final StringBuilder history = new StringBuilder();

  /** The latest input file that was written to each path. */
  private final Map<String, InputFile> written = new HashMap<>();

  private Map<String, Bytes> files;
  private @Nullable Session session;
  private @Nullable TranscriptShell shell;
  private Verdict.@Nullable Broke broken;
  private int next;
  private int line;

  /**
   * @param runs whether an example is run; of a skipped one, only the setup is
   * @param opener opens a session with some files
   */
  Sitting(
      Book book,
      Judge judge,
      List<String> ignoredFiles,
      List<Example> examples,
      Predicate<Example> runs,
      Function<Map<String, Bytes>, Session> opener) {
    this.book = book;
    this.judge = judge;
    this.ignoredFiles = ignoredFiles;
    this.examples = examples;
    this.runs = runs;
    this.opener = opener;
    Example first = examples.get(0);
    if (first.setup().isEmpty()) {
      files = book.filesOf(first);
      first.inputs().forEach(input -> written.put(input.path(), input));
    } else {
      files = book.sharedFiles();
    }
  }

  /** Whether the example is still to come. */
  boolean isBefore(Example example) {
    return examples.subList(next, examples.size()).stream()
        .anyMatch(e -> e.id().equals(example.id()));
  }

  boolean isOver() {
    return next == examples.size();
  }

  /** Runs an example, after those before it that have not run yet. */
  Verdict run(Example example, Observer observer) {
    while (!examples.get(next).id().equals(example.id())) {
      runNext(Observer.NONE);
    }
    return runNext(observer);
  }

  private Verdict runNext(Observer observer) {
    Example example = examples.get(next++);
    if (broken != null) {
      String reason =
          "not run, because its chapter's session ended at "
              + example.origins().mention(broken.line());
      return new Verdict.Broke(broken.kind(), example.line(), reason);
    }
    line = example.line();
    try {
      Session open = session == null ? opener.apply(files) : session;
      session = open;
      if (shell == null) {
        shell = new TranscriptShell(open, book.config().dialect().merged());
      }
      prepare(example, open, shell);
      List<Mismatch> mismatches =
          runs.test(example) ? steps(example, open, shell, observer) : List.of();
      if (isOver()) {
        open.finish();
      }
      observer.ended(open, !mismatches.isEmpty());
      if (isOver()) {
        session = null;
        // A port can still break its protocol here, which counts against the example.
        open.close();
      }
      return mismatches.isEmpty() ? new Verdict.Passed() : new Verdict.Differed(mismatches);
    } catch (EngineFailure e) {
      if (session != null) {
        observer.ended(session, true);
      }
      close();
      Verdict.Kind kind = Verdict.Kind.valueOf(e.kind().name());
      broken = new Verdict.Broke(kind, line, Escapes.forLog(e.reason()));
      return broken;
    }
  }

  /** Runs the setup, and writes the input files that are new, in the order of the page. */
  private void prepare(Example example, Session open, TranscriptShell shell) {
    try {
      for (Step step : example.setup()) {
        writeInputs(example, step.line(), open);
        line = step.line();
        Output output = shell.run(step.pipeline(), Output.NONE);
        if (output.status() != 0) {
          String printed = output.stderr().concat(output.stdout()).head(12).text();
          throw new EngineFailure(
              EngineFailure.Kind.CRASH,
              ("the setup failed with status " + output.status() + "\n" + printed).strip());
        }
        history.append(step.command()).append('\n');
      }
      if (writeInputs(example, Integer.MAX_VALUE, open) || !example.setup().isEmpty()) {
        files = FileAudit.survey(open, files, ignoredFiles);
      }
    } catch (IOException e) {
      throw new EngineFailure(
          EngineFailure.Kind.CRASH, "the example's files cannot be set up: " + e.getMessage());
    }
  }

  /** Writes the new input files that stand above a line, and says whether there were any. */
  private boolean writeInputs(Example example, int below, Session open) throws IOException {
    boolean any = false;
    for (InputFile input : example.inputs()) {
      String path = input.path();
      if (input.fence().line() < below && !input.equals(written.put(path, input))) {
        if (path.contains("/")) {
          open.files().makeDirectory(path.substring(0, path.lastIndexOf('/')));
        }
        open.files().write(path, input.content(), false);
        any = true;
      }
    }
    return any;
  }

  private List<Mismatch> steps(
      Example example, Session open, TranscriptShell shell, Observer observer) {
    List<Mismatch> mismatches = new ArrayList<>();
    FileAudit audit = new FileAudit(book, example, files, ignoredFiles, history);
    for (Step step : example.steps()) {
      line = step.line();
      Output printed = judge.rewritten(step, shell.run(step.pipeline(), step.expected().output()));
      Output output = Judge.portable(step, printed, open.directories());
      List<Mismatch> found = judge.compare(step, step.expected().fittedTo(output).output());
      if (!found.isEmpty()) {
        observer.differed(step, output);
      }
      audit.after(found.isEmpty() ? step.expected().output() : output, open);
      // Once a live program has gone another way, all that follows differs too.
      if (mismatches.isEmpty() || !example.isLive()) {
        mismatches.addAll(found);
      }
    }
    mismatches.addAll(audit.mismatches());
    if (!isOver()) {
      files = audit.files();
      history.append(audit.transcript());
    }
    return mismatches;
  }

  @Override
  public void close() {
    try {
      if (session != null) {
        session.close();
      }
    } catch (EngineFailure e) {
      // Every verdict of this session is given already.
    } finally {
      session = null;
    }
  }
}
