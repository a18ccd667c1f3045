package dev.hqlbook.conformance.book;

import dev.hqlbook.conformance.book.Book.Entry;
import dev.hqlbook.conformance.book.Book.Part;
import dev.hqlbook.conformance.dialect.Wildcard;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.include.Includes;
import dev.hqlbook.conformance.include.Origins;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds and reads a book's chapters, configuration and shared files ({@code
 * book/harness/examples.md}).
 */
final class BookReader {
  private BookReader() {}

  static Book read(Path named, @Nullable Path overlay) {
    if (!Files.exists(named)) {
      throw new BookException(named + ": there is no such book");
    }
    BookHome home = BookHome.of(named);
    Path root = home.root();
    Path path = named.equals(home.folder()) ? root : named;
    Path own = home.settings();
    BookConfig config = ConfigReader.read(Files.exists(own) ? own : null, overlay);
    List<Chapter> chapters;
    List<Part> parts;
    BookErrors faults = new BookErrors();
    if (path.equals(root) && Files.exists(root.resolve(Book.SUMMARY))) {
      SummaryReader summary = new SummaryReader(root, faults);
      chapters = chapters(home, List.copyOf(summary.chapters), config, faults);
      for (String name : markdownNames(root)) {
        if (!summary.chapters.contains(name) && !name.equals(Book.SUMMARY) && isOwn(root, name)) {
          faults.during(() -> refuseUnlisted(root, name, config, chapters));
        }
      }
      parts = summary.parts;
    } else {
      List<String> names = new ArrayList<>(markdownUnder(path, root));
      names.removeIf(name -> config.dialect().fixtures().hides(root.resolve(name), root));
      chapters = chapters(home, names, config, faults);
      List<Entry> entries =
          chapters.stream().map(c -> new Entry(c.title(), c.path(), List.of())).toList();
      parts = List.of(new Part("", entries));
    }
    if (!config.testChapters().equals(BookConfig.ALL_CHAPTERS)) {
      refuseIdleGlobs(config.testChapters(), "test-chapters", home, faults);
    }
    refuseIdleGlobs(
        config.levels().stream().flatMap(level -> level.chapters().stream()).toList(),
        "levels",
        home,
        faults);
    faults.raise();
    String title =
        Objects.requireNonNullElse(
            config.title() == null ? home.title() : config.title(),
            String.valueOf(full(named).getFileName()));
    return new Book(path, home, title, config, parts, chapters, sharedFiles(root, config));
  }

  /** Refuses each glob of a setting that matches no chapter, as after a chapter was renamed. */
  private static void refuseIdleGlobs(
      List<String> globs, String key, BookHome home, BookErrors faults) {
    List<String> names = globs.isEmpty() ? List.of() : markdownNames(home.root());
    globs.stream()
        .filter(glob -> names.stream().noneMatch(name -> Wildcard.globMatches(glob, name)))
        .map(glob -> home.settings() + ": `" + glob + "` in `" + key + "` matches no chapter")
        .forEach(message -> faults.add(new BookException(message)));
  }

  /** A Markdown file that includes this one, and was not read since only a part of the book was. */
  static Optional<Path> otherReaderOf(Book book, Path included) {
    if (book.path().equals(book.root())) {
      return Optional.empty();
    }
    Set<Path> read = new HashSet<>();
    book.chapters().forEach(c -> c.origins().files().keySet().forEach(f -> read.add(full(f))));
    return markdownNames(book.root()).stream()
        .map(name -> book.root().resolve(name).normalize())
        .filter(file -> !read.contains(full(file)))
        .filter(
            file ->
                Includes.filesOf(file, book.home().boundary(), SourceText::readBytes)
                    .contains(included))
        .findFirst();
  }

  /** Whether a file is neither shared data nor part of another book within this one's folder. */
  private static boolean isOwn(Path root, String name) {
    for (int slash = name.indexOf('/'); slash >= 0; slash = name.indexOf('/', slash + 1)) {
      Path folder = root.resolve(name.substring(0, slash));
      if (Files.exists(folder.resolve(Book.SUMMARY)) || BookHome.hasSettings(folder)) {
        return false;
      }
    }
    return !name.startsWith(Book.SHARED + "/");
  }

  /** Refuses a file that has an example which neither {@code SUMMARY.md} nor an include reaches. */
  private static void refuseUnlisted(
      Path root, String name, BookConfig config, List<Chapter> listed) {
    Path file = root.resolve(name).normalize();
    if (!isInside(file, root) || config.dialect().fixtures().hides(file, root)) {
      return;
    }
    // Any encoding will do for a file that is no chapter.
    Bytes text = Bytes.of(SourceText.readBytes(file).text().replace("\0", ""));
    Set<Integer> included = new HashSet<>();
    listed.forEach(chapter -> included.addAll(chapter.origins().linesFrom(file)));
    List<Example> examples = new ArrayList<>();
    try {
      examples.addAll(Chapter.parse(name, file, text, config).examples());
    } catch (BookException e) {
      // A fragment need not be well formed alone, nor a draft that has no example.
      if (included.isEmpty() && Lookalikes.mayHoldExample(text.text(), config)) {
        throw e;
      }
    }
    examples.removeIf(example -> included.contains(example.line()));
    if (!examples.isEmpty()) {
      throw new BookException(
          file,
          examples.get(0).line(),
          "this example would not run, because the chapter is not in "
              + Book.SUMMARY
              + "; add `- [Title]("
              + name
              + ")` there, or put <!-- run: ignore --> above the fence");
    }
  }

  /** Reads the chapters in parallel. */
  private static List<Chapter> chapters(
      BookHome home, List<String> paths, BookConfig config, BookErrors all) {
    Map<Integer, String> faults = new ConcurrentSkipListMap<>();
    List<Chapter> chapters =
        IntStream.range(0, paths.size())
            .parallel()
            .<Chapter>mapToObj(
                i -> {
                  Path file = home.root().resolve(paths.get(i)).normalize();
                  try {
                    return Chapter.read(paths.get(i), file, SourceText::read, home, config);
                  } catch (BookException e) {
                    faults.put(i, String.valueOf(e.getMessage()));
                  } catch (StackOverflowError e) {
                    faults.put(i, file + ": the Markdown is nested too deeply");
                  }
                  Origins none = Origins.plain(file, Bytes.EMPTY);
                  return new Chapter(paths.get(i), none, "", Bytes.EMPTY, List.of(), List.of());
                })
            .toList();
    faults.values().forEach(message -> all.add(new BookException(message)));
    return chapters;
  }

  private static List<String> markdownUnder(Path path, Path root) {
    if (!Files.isDirectory(path)) {
      return List.of(slashed(full(root).relativize(full(path))));
    }
    String folder = slashed(full(root).relativize(full(path)));
    List<String> paths = new ArrayList<>();
    for (String name : markdownNames(path)) {
      String chapter = folder.isEmpty() ? name : folder + "/" + name;
      if (!chapter.startsWith(Book.SHARED + "/")) {
        requireInside(path.resolve(name), root);
        paths.add(chapter);
      }
    }
    return paths;
  }

  /** The Markdown files below a folder, but for hidden ones and those of npm's packages. */
  private static List<String> markdownNames(Path folder) {
    List<String> names = new ArrayList<>();
    try (Stream<Path> entries = Files.list(folder)) {
      for (Path entry : entries.toList()) {
        String name = String.valueOf(entry.getFileName());
        if (name.startsWith(".") || name.equals("node_modules")) {
          continue;
        }
        if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
          markdownNames(entry).forEach(inner -> names.add(name + "/" + inner));
        } else if (Book.isMarkdown(name) && Files.isRegularFile(entry)) {
          names.add(name);
        }
      }
    } catch (IOException e) {
      throw BookException.of(folder, e);
    }
    Collections.sort(names);
    return names;
  }

  private static Map<String, Bytes> sharedFiles(Path root, BookConfig config) {
    Path folder = root.resolve(Book.SHARED);
    Map<String, Bytes> files = new TreeMap<>(config.dialect().fixtures().files());
    if (Files.isDirectory(folder)) {
      requireInside(folder, root);
      for (String name : filesUnder(folder)) {
        requireInside(folder.resolve(name), root);
        files.put(Book.SHARED + "/" + name, SourceText.readBytes(folder.resolve(name)));
      }
    }
    return Collections.unmodifiableMap(files);
  }

  private static List<String> filesUnder(Path folder) {
    try {
      Path real = folder.toRealPath();
      try (Stream<Path> files = Files.walk(real)) {
        return files
            .filter(Files::isRegularFile)
            .map(f -> slashed(real.relativize(f)))
            .sorted()
            .toList();
      }
    } catch (IOException e) {
      throw BookException.of(folder, e);
    } catch (UncheckedIOException e) {
      throw BookException.of(folder, Objects.requireNonNull(e.getCause()));
    }
  }

  /** Refuses a link that leads out of the book, so that a book cannot print the reader's files. */
  private static void requireInside(Path file, Path root) {
    if (!isInside(file, root)) {
      throw new BookException(file + ": this link leads outside the book");
    }
  }

  private static boolean isInside(Path file, Path root) {
    try {
      return file.toRealPath().startsWith(root.toRealPath());
    } catch (IOException e) {
      throw BookException.of(file, e);
    }
  }

  private static Path full(Path path) {
    return path.toAbsolutePath().normalize();
  }

  static String slashed(Path path) {
    return path.toString().replace(path.getFileSystem().getSeparator(), "/");
  }
}
