package dev.hqlbook.conformance.run;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookConfig;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.Example;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the examples to run, by {@link WildcardPattern}s over their ids ({@code
 * book/harness/running.md}).
 *
 * @param filters an id must match one of these, if there are any
 * @param excludes and none of these
 * @param ids and be one of these, with its book's prefix, unless they are null
 * @param level the highest level to take examples from; null for all
 */
public record Selection(
    List<String> filters,
    List<String> excludes,
    @Nullable Set<String> ids,
    @Nullable String level,
    Programs programs,
    Shard shard) {
  /** Which programs to take: those that must work, those that must fail, or both. */
  public enum Programs {
    ALL,
    VALID,
    INVALID
  }

  /** A choice by globs alone. */
  public Selection(List<String> filters, List<String> excludes, Shard shard) {
    this(filters, excludes, null, null, Programs.ALL, shard);
  }

  /** Every example. */
  public static final Selection ALL = new Selection(List.of(), List.of(), Shard.WHOLE);

  /** The prefix of a book's ids: its folder in a run of several books, and otherwise nothing. */
  public static String prefix(List<Book> books, Book book) {
    boolean several = books.stream().anyMatch(other -> !other.root().equals(book.root()));
    String folder = book.root().normalize().toString();
    return several && !folder.isEmpty() ? folder + "/" : "";
  }

  /** The same choice, made among these examples alone. */
  public Selection among(Set<String> few) {
    return new Selection(filters, excludes, few, level, programs, shard);
  }

  /**
   * Tells the ids that a run of these books would select, in some shard. An id that no example has
   * now goes by the globs, since nothing says what its example was.
   */
  public Predicate<String> covering(List<Book> books) {
    Predicate<String> selected = id -> false;
    for (Book book : books) {
      String prefix = prefix(books, book);
      Set<String> unfit =
          book.examples().stream()
              .filter(example -> !fits(book, example))
              .map(example -> prefix + example.id())
              .collect(Collectors.toSet());
      selected =
          selected.or(
              id ->
                  id.startsWith(prefix)
                      && book.covers(id.substring(prefix.length()))
                      && admits(prefix, id.substring(prefix.length()))
                      && !unfit.contains(id));
    }
    return selected;
  }

  private boolean admits(String prefix, String id) {
    return (filters.isEmpty() || anyMatches(filters, prefix, id))
        && !anyMatches(excludes, prefix, id)
        && (ids == null || ids.contains(prefix + id));
  }

  private boolean fits(Book book, Example example) {
    return (level == null || Levels.rank(book, example) <= Levels.rank(book, level))
        && (programs == Programs.ALL || example.isInvalid() == (programs == Programs.INVALID));
  }

  private static boolean anyMatches(List<String> globs, String prefix, String id) {
    return !globs.isEmpty()
        && globs.stream()
            .anyMatch(
                glob ->
                    WildcardPattern.matches(glob, id)
                        || WildcardPattern.matches(glob, prefix + id));
  }

  /** The chosen examples of one book. It is a {@link BookException} if there is none. */
  public List<Example> of(Book book) {
    return of(List.of(book)).get(0);
  }

  /** The chosen examples of each book. It is a {@link BookException} if none has any. */
  public List<List<Example>> of(List<Book> books) {
    List<List<Example>> chosen = new ArrayList<>();
    int admitted = 0;
    int total = 0;
    for (Book book : books) {
      List<Example> all = book.examples();
      if (all.isEmpty() && !book.config().testChapters().equals(BookConfig.ALL_CHAPTERS)) {
        throw new BookException(
            "no example was run, because `test-chapters` in "
                + book.home().settings()
                + " lists no chapter that has one");
      }
      if (all.isEmpty()) {
        throw new BookException(
            book.path()
                + ": no example was run, because there is no `"
                + book.config().language()
                + "` fence and no transcript in its "
                + book.chapters().size()
                + " chapter(s)");
      }
      total += all.size();
      String prefix = prefix(books, book);
      List<Example> examples = new ArrayList<>();
      for (Example example : all) {
        if (admits(prefix, example.id()) && fits(book, example) && shard.holds(admitted++)) {
          examples.add(example);
        }
      }
      chosen.add(examples);
    }
    if (admitted == 0 && (level != null || programs != Programs.ALL)) {
      String kind = programs == Programs.ALL ? "" : " " + programs.name().toLowerCase(Locale.ROOT);
      throw new BookException(
          "no example was run, because none of those chosen is a"
              + (programs == Programs.INVALID ? "n" : "")
              + kind
              + " program"
              + (level == null ? "" : " of the level `" + level + "`"));
    }
    if (admitted == 0) {
      throw new BookException(
          "no example was run, because the filters match none of the "
              + total
              + " ids, which look like "
              + books.get(0).examples().get(0).id());
    }
    if (admitted < shard.index()) {
      throw new BookException(
          "no example was run, because shard " + shard.label() + " of " + admitted + " is empty");
    }
    return chosen;
  }

  /** A checksum of the selected examples, which is the same for all shards of one run. */
  public String fingerprint(List<Book> books) {
    CRC32 sum = new CRC32();
    for (Book book : books) {
      String prefix = prefix(books, book);
      for (Example example : book.examples()) {
        if (admits(prefix, example.id()) && fits(book, example)) {
          sum.update(
              (prefix + example.id() + book.fingerprint(example)).getBytes(StandardCharsets.UTF_8));
        }
      }
    }
    return Long.toHexString(sum.getValue());
  }
}
