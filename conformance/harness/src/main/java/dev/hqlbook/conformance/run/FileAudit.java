package dev.hqlbook.conformance.run;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.Escapes;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.book.Step;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.EngineFailure;
import dev.hqlbook.conformance.engine.Output;
import dev.hqlbook.conformance.engine.Session;
import dev.hqlbook.conformance.transcript.ShellCommand;
import dev.hqlbook.conformance.transcript.ShellWords;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Finds the files that an engine made, changed or removed and that the example does not name
 * ({@code book/harness/examples.md}).
 */
final class FileAudit {
  private static final int MOST_REPORTED = 10;
  private static final List<String> HERE = List.of("./", "$PWD/", "/example/");

  private final Example example;
  private final Map<String, Bytes> start;
  private final List<String> ignored;
  private final boolean mustShow;

  /** The setup, and the commands and outputs of the session's earlier examples. */
  private final CharSequence history;

  /** For each step so far, what it printed. */
  private final List<Output> outputs = new ArrayList<>();

  /** For each changed path, the step that changed it last. */
  private final SortedMap<String, Integer> changed = new TreeMap<>();

  private Map<String, Bytes> files;

  FileAudit(
      Book book,
      Example example,
      Map<String, Bytes> start,
      List<String> ignored,
      CharSequence history) {
    this.history = history;
    this.example = example;
    this.start = start;
    this.files = start;
    this.ignored = ignored;
    this.mustShow = book.config().showFiles();
  }

  /** Records the next step, with its expected output, or its actual output if that differed. */
  void after(Output output, Session session) {
    int index = outputs.size();
    outputs.add(output);
    if ((!mustShow && outputs.size() < example.steps().size()) || session.filesUntouched()) {
      return;
    }
    Map<String, Bytes> before = files;
    try {
      files = survey(session, before, ignored);
    } catch (IOException e) {
      throw new EngineFailure(
          EngineFailure.Kind.CRASH, "the example's files cannot be read: " + e.getMessage());
    }
    for (String path : before.keySet()) {
      if (!exists(path, files)) {
        changed.put(path, index);
      }
    }
    files.forEach(
        (path, content) -> {
          if (path.endsWith("/") ? !exists(path, before) : !content.equals(before.get(path))) {
            changed.put(path, index);
          }
        });
  }

  /** A session's files, in the form in which they are compared with earlier ones. */
  static Map<String, Bytes> survey(Session session, Map<String, Bytes> before, List<String> ignored)
      throws IOException {
    return session.files().survey(before, path -> isIgnored(ignored, path));
  }

  /** The files after the last step. */
  Map<String, Bytes> files() {
    return files;
  }

  /** The commands and outputs. */
  String transcript() {
    return text(0, false);
  }

  /** The changes that the example does not account for, once all steps have run. */
  List<Mismatch> mismatches() {
    List<Mismatch> found = new ArrayList<>();
    if (changed.isEmpty()) {
      return found;
    }
    String everything =
        history
            + text(0, true)
            + example.inputs().stream()
                .map(input -> input.content().text())
                .collect(Collectors.joining("\n"));
    for (Map.Entry<String, Integer> change : changed.entrySet()) {
      String path = change.getKey();
      boolean was = exists(path, start);
      boolean is = exists(path, files);
      if (found.size() == MOST_REPORTED || (!was && !is) || isIgnored(ignored, path)) {
        continue;
      }
      int step = change.getValue();
      boolean accounted;
      if (mustShow && !path.endsWith("/")) {
        accounted =
            isOwnDoing(step, path)
                || names(text(step + 1, true), path)
                || (!is && isListed(step + 1, path));
      } else {
        // A program names what it reads too, so that alone is no leave to remove it.
        accounted =
            is
                ? names(everything, path)
                : names(history + text(0, false), path) || isListed(0, path);
      }
      if (!accounted) {
        String advice = is && !path.endsWith("/") ? "cat " + ShellWords.quote(path) : "ls";
        String summary =
            "the engine "
                + (!is ? "removed" : was ? "changed" : "made")
                + " `"
                + path
                + "`, which the example does not show; if that is right, add `$ "
                + advice
                + "` to its transcript, or list it under `ignore-files` in book.toml";
        found.add(
            new Mismatch(
                Mismatch.Part.DIRECTORY,
                example.line(),
                Escapes.forLog(summary).replace('\n', ' '),
                ""));
      }
    }
    return found;
  }

  /**
   * Whether a snapshot has the path. A directory that is not empty shows only through its files.
   */
  private static boolean exists(String path, Map<String, Bytes> files) {
    return files.containsKey(path)
        || (path.endsWith("/")
            && files.keySet().stream().anyMatch(other -> other.startsWith(path)));
  }

  /**
   * The commands and outputs from a step on, and with {@code programs} all that they were given.
   */
  private String text(int from, boolean programs) {
    StringBuilder text = new StringBuilder();
    for (int i = from; i < outputs.size(); i++) {
      Step step = example.steps().get(i);
      text.append(Objects.requireNonNullElse(step.command(), "")).append('\n');
      for (ShellCommand command : step.pipeline().commands()) {
        if (programs || command.kind() == ShellCommand.Kind.UTILITY) {
          command.arguments().forEach(argument -> text.append(argument).append('\n'));
        }
      }
      text.append(programs ? step.pipeline().input().text() : "").append('\n');
      text.append(outputs.get(i).stdout())
          .append('\n')
          .append(outputs.get(i).stderr())
          .append('\n');
    }
    return text.toString();
  }

  /**
   * Whether the harness made the change itself, for a command such as {@code echo} or {@code mv}.
   */
  private boolean isOwnDoing(int step, String path) {
    Step doer = example.steps().get(step);
    return doer.pipeline().commands().stream().allMatch(c -> c.kind() == ShellCommand.Kind.UTILITY)
        && names(String.valueOf(doer.command()), path);
  }

  /** Whether a bare {@code ls} would show that the path is gone. */
  private boolean isListed(int from, String path) {
    return !path.contains("/")
        && example.steps().stream()
            .skip(from)
            .map(Step::command)
            .anyMatch(command -> "ls".equals(command) || "ls .".equals(command));
  }

  private static boolean isIgnored(List<String> ignored, String path) {
    return ignored.stream()
        .anyMatch(
            glob ->
                WildcardPattern.matches(glob, path)
                    || WildcardPattern.matches(glob + (glob.endsWith("/") ? "*" : "/*"), path));
  }

  /** Whether the text has the path, or a folder above it, as a whole word. */
  private boolean names(String text, String path) {
    for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
      String name = path.substring(0, end);
      for (int at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
        if (startsName(text, at)
            && endsName(text, at + end)
            && (end == path.length() || !isInputAt(text, at))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Whether an input file's path stands here. It does not count as naming its folder. */
  private boolean isInputAt(String text, int at) {
    return start.keySet().stream()
        .anyMatch(path -> text.startsWith(path, at) && endsName(text, at + path.length()));
  }

  private static boolean startsName(String text, int at) {
    if (at == 0 || HERE.stream().anyMatch(here -> text.startsWith(here, at - here.length()))) {
      return true;
    }
    char before = text.charAt(at - 1);
    return !isNamePart(before) && before != '.' && before != '/';
  }

  /** Whether a name ends here. A full stop ends it unless an extension follows. */
  private static boolean endsName(String text, int at) {
    int next = text.startsWith(".", at) ? at + 1 : at;
    return next >= text.length() || !isNamePart(text.charAt(next));
  }

  private static boolean isNamePart(char c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == '-';
  }
}
