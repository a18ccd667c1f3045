package dev.hqlbook.tools.cli;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.BookHome;
import dev.hqlbook.conformance.book.Example;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A book, folder or chapter on the command line.
 *
 * @param line that of {@code CHAPTER:LINE}, which chooses one example; 0 for all
 */
record Operand(Path path, int line) {
  private static final Pattern WITH_LINE = Pattern.compile("(.+\\.h?md):([1-9]\\d{0,8}):?");

  /**
   * Reads a word. A chapter with a line that is not at that path is looked for in a default book.
   */
  static Operand of(String word, Supplier<Path> defaultBook) {
    Matcher parts = WITH_LINE.matcher(word);
    if (!parts.matches() || new File(word).exists()) {
      return new Operand(withoutDetour(Path.of(word)), 0);
    }
    Path chapter = Path.of(parts.group(1));
    Path inBook =
        Files.exists(chapter) ? chapter : BookHome.of(defaultBook.get()).root().resolve(chapter);
    return new Operand(
        withoutDetour(Files.exists(inBook) ? inBook : chapter), Integer.parseInt(parts.group(2)));
  }

  /** Whether a word leads anywhere only through the default book. */
  static boolean isInDefaultBook(String word, Path defaultBook) {
    Matcher parts = WITH_LINE.matcher(word);
    return parts.matches()
        && !new File(parts.group(1)).exists()
        && Files.exists(of(word, () -> defaultBook).path());
  }

  /**
   * What it chooses from the book that was read at its path: at a line, the example there or next.
   */
  List<Example> examples(Book book) {
    if (line == 0) {
      return book.examples();
    }
    return book.examples().stream()
        .filter(example -> example.origins().chapterLine(example.endLine()) >= line)
        .findFirst()
        .map(List::of)
        .orElseThrow(
            () -> new BookException(path, line, "there is no example at or below this line"));
  }

  /**
   * Resolves {@code ..} in a path, since a book's paths are computed from their text, which {@code
   * link/..} would mislead.
   */
  static Path withoutDetour(Path path) {
    try {
      Path real = path.toRealPath();
      return Files.exists(path.normalize()) && Files.isSameFile(real, path.normalize())
          ? path
          : real;
    } catch (IOException missing) {
      return path;
    }
  }
}
