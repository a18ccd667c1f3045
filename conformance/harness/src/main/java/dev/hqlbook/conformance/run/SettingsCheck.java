package dev.hqlbook.conformance.run;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookConfig;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.DiagnosticParts;
import dev.hqlbook.conformance.book.EngineConfig;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.book.NearestWord;
import dev.hqlbook.conformance.engine.Features;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Refuses features and patterns that match nothing in a book, since they would pass or skip
 * examples unnoticed.
 */
public final class SettingsCheck {
  private SettingsCheck() {}

  /** Refuses a declared feature that neither the harness nor any of the books knows. */
  public static void checkFeatures(List<Book> books, EngineConfig engine) {
    Set<String> known = new TreeSet<>(Features.OF_SESSIONS);
    known.add(Features.EXTENDED);
    for (String feature : Objects.requireNonNullElse(engine.features(), Set.<String>of())) {
      if (!known.contains(feature)
          && books.stream()
              .noneMatch(book -> has(book, example -> example.needs().contains(feature)))) {
        books.forEach(book -> book.examples().forEach(example -> known.addAll(example.needs())));
        throw new BookException(
            "unknown feature `"
                + feature
                + "`, which no example needs"
                + NearestWord.hint(feature, known));
      }
    }
  }

  /** Refuses a shell's book that has the default {@code command} only because none was set. */
  static void checkCommand(Book book) {
    String name = book.config().command();
    if (name.equals(BookConfig.DEFAULT_COMMAND)
        && !book.examples().isEmpty()
        && !has(book, example -> mentions(example, name))
        && book.sharedFiles().values().stream().noneMatch(file -> file.text().contains(name))) {
      throw new BookException(
          book.home().settings()
              + ": no example names `"
              + name
              + "`, so none would run the engine; set `command` to the tool's name in transcripts");
    }
  }

  private static boolean mentions(Example example, String name) {
    return Stream.concat(example.setup().stream(), example.steps().stream())
        .anyMatch(step -> step.command() == null || step.command().contains(name));
  }

  /** Refuses a pattern of book.toml that finds nothing in the diagnostics that the book shows. */
  static void checkPatterns(Book book) {
    if (book.examples().stream().noneMatch(example -> anyError(example, text -> !text.isEmpty()))) {
      return;
    }
    book.config()
        .diagnostics()
        .parts()
        .stated()
        .forEach(
            (key, pattern) -> {
              if (!has(
                  book,
                  example ->
                      anyError(example, text -> !DiagnosticParts.find(pattern, text).isEmpty()))) {
                throw new BookException(
                    book.home().settings()
                        + ": `diagnostics."
                        + key
                        + "` finds nothing in the book's diagnostics; if it is for an engine's, write it under [engines.NAME.patterns]");
              }
            });
  }

  private static boolean anyError(Example example, Predicate<String> test) {
    return example.steps().stream()
        .anyMatch(step -> test.test(step.expected().output().stderr().text()));
  }

  /** Whether any example matches, in the chapters that were read or else in the whole book. */
  private static boolean has(Book book, Predicate<Example> wanted) {
    if (book.examples().stream().anyMatch(wanted)) {
      return true;
    }
    try {
      return !book.path().equals(book.root())
          && Book.read(book.root().toAbsolutePath()).examples().stream().anyMatch(wanted);
    } catch (BookException rest) {
      return false;
    }
  }
}
