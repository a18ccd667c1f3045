package dev.hqlbook.conformance.bless;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.Chapter;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.book.Fence;
import dev.hqlbook.conformance.book.InputFile;
import dev.hqlbook.conformance.book.SourceText;
import dev.hqlbook.conformance.book.Step;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.Output;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes new expectations into a book's files, once they are seen to read back as they should
 * ({@code book/harness/running.md}). Chapters that share an edited file are rewritten together.
 */
final class Rewriter {
  private final Book book;
  private final boolean dryRun;

  /** By example id, what its stale steps printed, by their lines. */
  private final Map<String, Map<Integer, Output>> printed = new HashMap<>();

  private final Map<String, String> refusals = new HashMap<>();
  private final Map<String, List<Path>> editedFiles = new HashMap<>();
  private final Map<String, Chapter> rewritten = new HashMap<>();
  private final List<String> diffs = new ArrayList<>();

  Rewriter(Book book, boolean dryRun) {
    this.book = book;
    this.dryRun = dryRun;
  }

  /** Notes what the stale steps of an example printed. */
  void restate(Example example, Map<Integer, Output> outputs) {
    printed.put(example.id(), outputs);
  }

  /** Rewrites the files, and returns the examples that the book then has. */
  List<Example> finish() {
    Map<String, Revision> waiting = new HashMap<>();
    for (Chapter chapter : book.chapters()) {
      if (chapter.examples().stream().anyMatch(this::restates)) {
        waiting.put(chapter.path(), revision(chapter));
      }
    }
    for (Chapter chapter : book.chapters()) {
      Revision revision = waiting.remove(chapter.path());
      if (revision != null) {
        List<Chapter> readers = gather(revision, waiting);
        try {
          rewrite(revision, readers);
        } catch (BookException e) {
          readers.forEach(reader -> reader.examples().forEach(example -> refuse(example, e)));
        }
      }
    }
    return book.chapters().stream()
        .flatMap(chapter -> rewritten.getOrDefault(chapter.path(), chapter).examples().stream())
        .toList();
  }

  boolean restates(Example example) {
    return printed.containsKey(example.id());
  }

  /** By example id, why it was left as it was. */
  Map<String, String> refusals() {
    return refusals;
  }

  /** In a dry run, the unified diff of each file. */
  List<String> diffs() {
    return diffs;
  }

  /** Names the files that were edited for an example besides its own, if there are any. */
  String elsewhere(Example example) {
    String others =
        editedFiles.getOrDefault(example.id(), List.of()).stream()
            .filter(file -> !file.equals(example.location().file()))
            .map(Path::toString)
            .collect(Collectors.joining(" and "));
    return others.isEmpty() ? "" : " in " + others;
  }

  private Revision revision(Chapter chapter) {
    SourceText source = new SourceText(chapter.origins(), chapter.source());
    Revision all = new Revision();
    for (Example example : chapter.examples()) {
      Map<Integer, Output> outputs = printed.get(example.id());
      if (outputs != null) {
        try {
          Splicer splicer = new Splicer(source, book.config());
          splicer.restate(example, outputs);
          editedFiles.put(example.id(), all.add(source, splicer.edits()));
        } catch (BookException e) {
          refuse(example, e);
        }
      }
    }
    return all;
  }

  /** The chapters that a revision changes. It takes in each waiting one that changes them too. */
  private List<Chapter> gather(Revision revision, Map<String, Revision> waiting) {
    while (true) {
      List<Chapter> readers = book.chapters().stream().filter(revision::touches).toList();
      int before = waiting.size();
      for (Iterator<Revision> others = waiting.values().iterator(); others.hasNext(); ) {
        Revision other = others.next();
        if (readers.stream().anyMatch(other::touches)) {
          revision.addAll(other);
          others.remove();
        }
      }
      if (waiting.size() == before) {
        return readers;
      }
    }
  }

  private void rewrite(Revision revision, List<Chapter> readers) {
    Map<Path, Bytes> contents = revision.contents(readers);
    for (Path file : contents.keySet()) {
      if (isInput(file)) {
        throw new BookException(file + " is an input too, and bless changes no input");
      }
      Optional<Path> outsider = isChapter(file) ? Optional.empty() : book.otherReaderOf(file);
      if (outsider.isPresent()) {
        throw new BookException(
            outsider.get() + " includes " + file + " too; bless the whole book, with --filter");
      }
    }
    Function<Path, SourceText> reader =
        file ->
            contents.containsKey(file)
                ? new SourceText(file, contents.get(file))
                : SourceText.read(file);
    Map<String, Chapter> after = new HashMap<>();
    for (Chapter old : readers) {
      Chapter now = Chapter.read(old.path(), old.file(), reader, book.home(), book.config());
      if (!meaning(old.examples(), printed).equals(meaning(now.examples(), Map.of()))) {
        throw new BookException(
            readers.size() == 1 && old.origins().isPlain()
                ? "the chapter would not read back as it should"
                : old.file()
                    + " would not read back as it should; do two examples include one output?");
      }
      if (!inputs(old).equals(inputs(now))) {
        throw new BookException(
            old.file() + " includes an output as an input file too, and bless changes no input");
      }
      if (!old.origins().isPlain() && !apartFromOutputs(old).equals(apartFromOutputs(now))) {
        throw new BookException(
            old.file()
                + " includes these lines as something other than an output, which bless never"
                + " changes; give the output a file of its own");
      }
      after.put(now.path(), now);
    }
    if (dryRun) {
      diffs.addAll(revision.diffs(contents));
    } else {
      revision.write(contents);
      rewritten.putAll(after);
    }
  }

  private void refuse(Example example, BookException cause) {
    if (printed.remove(example.id()) != null) {
      refusals.put(example.id(), String.valueOf(cause.getMessage()));
    }
  }

  private boolean isChapter(Path file) {
    return book.chapters().stream().anyMatch(chapter -> chapter.file().equals(file));
  }

  /** Whether a file is a fixture, or one within reach that a command or program names. */
  private boolean isInput(Path file) {
    if (isChapter(file)) {
      return false;
    }
    Path shared = book.home().root().resolve(Book.SHARED).toAbsolutePath().normalize();
    String name = String.valueOf(file.getFileName());
    boolean isShared = file.toAbsolutePath().normalize().startsWith(shared);
    return book.config().dialect().fixtures().hides(file, book.path())
        || book.examples().stream()
            .flatMap(example -> Stream.concat(example.setup().stream(), example.steps().stream()))
            .flatMap(step -> step.pipeline().commands().stream())
            .flatMap(
                command ->
                    Stream.concat(command.arguments().stream(), Stream.ofNullable(command.from())))
            .anyMatch(word -> word.contains(name) && (isShared || word.contains("TESTDIR")));
  }

  /** A chapter's lines outside its output fences, but for blank ones, which a new fence adds. */
  private static List<String> apartFromOutputs(Chapter chapter) {
    List<String> lines = new ArrayList<>(chapter.text().lines().toList());
    for (Example example : chapter.examples()) {
      Fence result = example.result();
      if (result != null) {
        Collections.fill(lines.subList(result.line() - 1, result.endLine()), "");
      }
    }
    return lines.stream().filter(line -> !line.isBlank()).toList();
  }

  private static List<Bytes> inputs(Chapter chapter) {
    return chapter.examples().stream()
        .flatMap(example -> example.inputs().stream())
        .map(InputFile::content)
        .toList();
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
