package dev.hqlbook.conformance.bless;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.Chapter;
import dev.hqlbook.conformance.book.SourceText;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.files.AtomicFile;
import dev.hqlbook.conformance.include.Includes;
import dev.hqlbook.conformance.include.Location;
import dev.hqlbook.conformance.include.Origins;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Edits of chapters, carried back to the files that hold their lines: a chapter's own, or one that
 * it includes ({@code book/harness/adopting.md}).
 */
final class Revision {
  private static final String MARK = "\uFEFF";

  private final Map<Path, SourceText> originals = new HashMap<>();

  /** A set, since a file that is included twice gets the same edit twice. */
  private final Map<Path, Set<Edit>> edits = new TreeMap<>();

  /**
   * Adds all of an example's edits to a chapter's text, or none if one has no place in one file.
   *
   * @return the files that they change
   */
  List<Path> add(SourceText chapter, List<Edit> ofExample) {
    List<Map.Entry<Path, Edit>> placed = ofExample.stream().map(e -> place(chapter, e)).toList();
    placed.forEach(each -> editsOf(each.getKey()).add(each.getValue()));
    return placed.stream().map(Map.Entry::getKey).distinct().toList();
  }

  private Map.Entry<Path, Edit> place(SourceText chapter, Edit edit) {
    Origins origins = chapter.origins();
    if (origins.isPlain()) {
      originals.put(chapter.file(), chapter);
      return Map.entry(
          chapter.file(), new Edit(edit.from(), edit.to(), Includes.escape(edit.text())));
    }
    Edit placed = start(origins, edit).isPresent() ? edit : narrowed(edit, chapter);
    Location start =
        start(origins, placed)
            .orElseThrow(
                () ->
                    new BookException(
                        "its output at "
                            + origins.of(edit.from())
                            + " is pieced together by an include; correct it by hand"));
    if (placed.text().isEmpty()
        && !origins.of(placed.from() - 1).file().equals(start.file())
        && !origins.of(placed.to()).file().equals(start.file())
        && !start.file().equals(chapter.file())) {
      throw new BookException(
          "nothing is left of the output in " + start.file() + "; take its include away");
    }
    String text = spelt(placed, original(origins, start.file()), start.line());
    int end = start.line() + placed.to() - placed.from();
    return Map.entry(start.file(), new Edit(start.line(), end, text));
  }

  void addAll(Revision other) {
    originals.putAll(other.originals);
    other.edits.forEach((file, more) -> editsOf(file).addAll(more));
  }

  /** Whether a chapter is one of the edited files, or includes one. */
  boolean touches(Chapter chapter) {
    return chapter.origins().files().keySet().stream().anyMatch(edits::containsKey);
  }

  /** The new content of each edited file. */
  Map<Path, Bytes> contents(List<Chapter> readers) {
    Map<Path, Bytes> contents = new TreeMap<>();
    for (Path file : edits.keySet()) {
      boolean numbered = readers.stream().anyMatch(c -> c.origins().cutsByNumber(file));
      if (numbered
          && editsOf(file).stream().anyMatch(e -> e.text().lines().count() != e.to() - e.from())) {
        throw new BookException(
            file + " is included by line numbers, which the new output would move; use an anchor");
      }
      contents.put(file, edited(file));
    }
    return contents;
  }

  /** The unified diff of each file. */
  List<String> diffs(Map<Path, Bytes> contents) {
    List<String> diffs = new ArrayList<>();
    contents.forEach(
        (file, content) -> {
          List<String> old = original(file).bytes().text().lines().toList();
          String name = file.toString();
          diffs.addAll(
              UnifiedDiffUtils.generateUnifiedDiff(
                  name, name, old, DiffUtils.diff(old, content.text().lines().toList()), 3));
        });
    return diffs;
  }

  /** Replaces each file atomically, unless one has changed since it was read. */
  void write(Map<Path, Bytes> contents) {
    for (Path file : contents.keySet()) {
      if (!SourceText.read(file).bytes().equals(original(file).bytes())) {
        throw new BookException(file + " was edited during the run");
      }
    }
    contents.forEach(AtomicFile::write);
  }

  /** Where an edit starts, if its lines follow each other in one file. New lines join the last. */
  private static Optional<Location> start(Origins origins, Edit edit) {
    if (edit.from() == edit.to()) {
      return origins.ofWhole(edit.from() - 1).map(at -> new Location(at.file(), at.line() + 1));
    }
    Location first = origins.of(edit.from());
    for (int line = edit.from(); line < edit.to(); line++) {
      Location next = new Location(first.file(), first.line() + line - edit.from());
      if (!origins.ofWhole(line).equals(Optional.of(next))) {
        return Optional.empty();
      }
    }
    return Optional.of(first);
  }

  /** An edit without the lines at its two ends that stay as they are. */
  private static Edit narrowed(Edit edit, SourceText source) {
    List<String> lines = new ArrayList<>(edit.text().lines().map(line -> line + "\n").toList());
    int from = edit.from();
    int to = edit.to();
    int kept = 0;
    for (; from < to && kept < lines.size() && source.line(from).equals(lines.get(kept)); from++) {
      kept++;
    }
    int end = lines.size();
    for (; from < to && kept < end && source.line(to - 1).equals(lines.get(end - 1)); to--) {
      end--;
    }
    return new Edit(from, to, String.join("", lines.subList(kept, end)));
  }

  /** An edit's text for a line of a file, with that file's line breaks and byte order mark. */
  private static String spelt(Edit edit, SourceText file, int line) {
    String text = Includes.escape(edit.text());
    if (line > 1 && !file.line(line - 1).endsWith("\n") && !file.line(line - 1).endsWith("\r")) {
      text = "\n" + text;
    }
    if (line == 1 && file.line(1).startsWith(MARK)) {
      text = MARK + text;
    }
    return file.line(1).endsWith("\r\n") ? text.replace("\n", "\r\n") : text;
  }

  private Bytes edited(Path file) {
    SourceText source = original(file);
    List<Edit> ordered = new ArrayList<>(editsOf(file));
    ordered.sort(Comparator.comparingInt(Edit::from).thenComparingInt(Edit::to));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    int next = 1;
    for (Edit edit : ordered) {
      if (edit.from() < next) {
        throw new BookException(
            file, edit.from(), "the examples that include this line print different things");
      }
      out.writeBytes(source.bytes().slice(source.start(next), source.start(edit.from())).toArray());
      out.writeBytes(Bytes.of(edit.text()).toArray());
      next = edit.to();
    }
    out.writeBytes(source.bytes().slice(source.start(next), source.bytes().size()).toArray());
    return Bytes.of(out.toByteArray());
  }

  private Set<Edit> editsOf(Path file) {
    return edits.computeIfAbsent(file, unedited -> new LinkedHashSet<>());
  }

  private SourceText original(Origins origins, Path file) {
    return originals.computeIfAbsent(
        file, unread -> new SourceText(file, Objects.requireNonNull(origins.files().get(file))));
  }

  private SourceText original(Path file) {
    return Objects.requireNonNull(originals.get(file));
  }
}
