package dev.hqlbook.tools.cli;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.book.BookHome;
import dev.hqlbook.conformance.run.Selection;
import dev.hqlbook.conformance.run.Shard;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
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
                "exclude", "GLOB", "leave out examples whose id matches; may repeat"));
  }

  static Selection selection(CommandLine line) {
    String shard = single(line, "shard");
    return new Selection(
        all(line, "filter"),
        all(line, "exclude"),
        shard == null ? Shard.WHOLE : Shard.parse(shard));
  }

  /** The books that the operands name, or else the default one. */
  static List<Path> books(CommandLine line) {
    List<String> names =
        line.getArgList().isEmpty() ? List.of(defaultBook(line)) : line.getArgList();
    return names.stream().map(Path::of).map(BookOptions::withoutDetour).distinct().toList();
  }

  /**
   * Resolves {@code ..} in a path, since a book's paths are computed from their text, which {@code
   * link/..} would mislead.
   */
  private static Path withoutDetour(Path path) {
    try {
      Path real = path.toRealPath();
      return Files.exists(path.normalize()) && Files.isSameFile(real, path.normalize())
          ? path
          : real;
    } catch (IOException missing) {
      return path;
    }
  }

  /** Whether no book was named or is near, so that the launcher's own is taken. */
  static boolean fallsBack(CommandLine line) {
    return line.getArgList().isEmpty() && !List.of(".", "book").contains(defaultBook(line));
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
    return own != null && (engine || !hasMarkdown(new File("."), MARKDOWN_DEPTH)) ? own : ".";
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
