package dev.hqlbook.tools.cli;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.BookHome;
import dev.hqlbook.conformance.run.Selection;
import dev.hqlbook.conformance.run.Shard;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;
import org.jspecify.annotations.Nullable;

/** The part of a command line that says which books, and which of their examples. */
final class BookOptions {
  /** How many folders down to look for Markdown, which keeps a run in a home folder quick. */
  private static final int MARKDOWN_DEPTH = 4;

  private BookOptions() {}

  static Options addFilters(Options options) {
    return options
        .addOption(
            BookCommand.option("filter", "GLOB", "only examples whose id matches; may repeat"))
        .addOption(
            BookCommand.option(
                "exclude", "GLOB", "leave out examples whose id matches; may repeat"))
        .addOption(
            BookCommand.option("level", "NAME", "only examples of this level and those below"))
        .addOption(
            BookCommand.option("only", "KIND", "only `valid` programs, or only `invalid` ones"));
  }

  /** What the options and operands choose from the books that were read from {@link #books}. */
  static Selection selection(CommandLine line, List<Book> books) {
    String shard = single(line, "shard");
    String only = single(line, "only");
    if (only != null && !List.of("valid", "invalid").contains(only)) {
      throw new BookException("--only is `valid` or `invalid`, not `" + only + "`");
    }
    return new Selection(
        all(line, "filter"),
        all(line, "exclude"),
        idsAtLines(line, books),
        single(line, "level"),
        only == null
            ? Selection.Programs.ALL
            : Selection.Programs.valueOf(only.toUpperCase(Locale.ROOT)),
        shard == null ? Shard.WHOLE : Shard.parse(shard));
  }

  /** The ids that the operands choose, or null if none has a line. */
  private static @Nullable Set<String> idsAtLines(CommandLine line, List<Book> books) {
    List<Operand> operands = operands(line);
    if (operands.stream().allMatch(operand -> operand.line() == 0)) {
      return null;
    }
    List<Path> paths = books(line);
    Set<String> ids = new HashSet<>();
    for (Operand operand : operands) {
      Book book = books.get(paths.indexOf(operand.path()));
      operand.examples(book).forEach(e -> ids.add(Selection.prefix(books, book) + e.id()));
    }
    return ids;
  }

  /** The books that the operands name, or else the default one. */
  static List<Path> books(CommandLine line) {
    return operands(line).stream().map(Operand::path).distinct().toList();
  }

  private static List<Operand> operands(CommandLine line) {
    List<String> words =
        line.getArgList().isEmpty() ? List.of(defaultBook(line)) : line.getArgList();
    return words.stream().map(word -> Operand.of(word, () -> Path.of(defaultBook(line)))).toList();
  }

  /** Whether the book was neither named nor is near, so that the launcher's own is taken. */
  static boolean fallsBack(CommandLine line) {
    String own = defaultBook(line);
    return !List.of(".", "book").contains(own)
        && line.getArgList().stream().allMatch(word -> Operand.isInDefaultBook(word, Path.of(own)));
  }

  /** The one book of a command that takes no more. */
  static Path book(CommandLine line) {
    if (line.getArgList().size() > 1) {
      throw new BookException("name one book, not " + String.join(" and ", line.getArgList()));
    }
    return books(line).get(0);
  }

  /**
   * The working directory if it is a book, then {@code ./book}. The launcher's own is for measuring
   * an engine, and must not pass in place of the user's Markdown.
   */
  private static String defaultBook(CommandLine line) {
    if (Files.exists(Path.of(Book.SUMMARY)) || BookHome.hasSettings(Path.of("."))) {
      return ".";
    }
    String own = System.getProperty("hql.book");
    if (Files.isDirectory(Path.of("book"))) {
      return "book";
    }
    boolean engine = Stream.of("command", "port", "engine").anyMatch(line::hasOption);
    return own != null && (engine || !hasMarkdown(new File(".")))
        ? Operand.withoutDetour(Path.of(own)).normalize().toString()
        : ".";
  }

  /** Whether a folder has docs, within a few levels. */
  static boolean hasMarkdown(File folder) {
    return hasMarkdown(folder, MARKDOWN_DEPTH);
  }

  private static boolean hasMarkdown(File folder, int depth) {
    return Stream.of(Objects.requireNonNullElse(folder.listFiles(), new File[0]))
        .filter(file -> !file.getName().startsWith(".") && !file.getName().equals("node_modules"))
        .anyMatch(
            file -> Book.isMarkdown(file.getName()) || (depth > 0 && hasMarkdown(file, depth - 1)));
  }

  static List<String> all(CommandLine line, String option) {
    return line.hasOption(option) ? List.of(line.getOptionValues(option)) : List.of();
  }

  /** The value of a single-valued option; if it is repeated, the last one. */
  static @Nullable String single(CommandLine line, String option) {
    List<String> values = all(line, option);
    return values.isEmpty() ? null : values.get(values.size() - 1);
  }
}
