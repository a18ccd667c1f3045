package dev.hqlbook.tools.cli;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookConfig;
import dev.hqlbook.conformance.book.BookException;
import dev.hqlbook.conformance.run.Selection;
import dev.hqlbook.conformance.run.Shard;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;
import org.jspecify.annotations.Nullable;

/** The part of a command line that says which books, and which of their examples. */
final class BookOptions {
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
    return line.getArgList().isEmpty()
        ? List.of(defaultBook())
        : line.getArgList().stream().map(Path::of).distinct().toList();
  }

  /** The one book of a command that takes no more. */
  static Path book(CommandLine line) {
    if (line.getArgList().size() > 1) {
      throw new BookException("name one book, not " + String.join(" and ", line.getArgList()));
    }
    return books(line).get(0);
  }

  /** The working directory if it is a book, then {@code ./book}, then the launcher's own. */
  private static Path defaultBook() {
    if (Files.exists(Path.of(Book.SUMMARY)) || Files.exists(Path.of(BookConfig.FILE))) {
      return Path.of(".");
    }
    String own = System.getProperty("hql.book");
    return Path.of(own == null || Files.isDirectory(Path.of("book")) ? "book" : own);
  }

  static List<String> all(CommandLine line, String option) {
    return line.hasOption(option) ? List.of(line.getOptionValues(option)) : List.of();
  }

  /** The value of an option that does not add up; if it is repeated, the last one. */
  static @Nullable String single(CommandLine line, String option) {
    List<String> values = all(line, option);
    return values.isEmpty() ? null : values.get(values.size() - 1);
  }
}
