package dev.hqlbook.conformance.book;

import dev.hqlbook.conformance.engine.Bytes;
import java.nio.file.Path;
import java.util.List;

/**
 * One Markdown file.
 *
 * @param path from the book's folder, with {@code /} between names
 * @param file where it is, spelt as the user named the book
 * @param title its first heading, or else its path
 * @param source its bytes as they were read
 * @param inputs every {@code file=} fence, used or not
 */
public record Chapter(
    String path,
    Path file,
    String title,
    Bytes source,
    List<Example> examples,
    List<InputFile> inputs) {
  /**
   * Finds the examples in a chapter's bytes.
   *
   * @throws BookException with a line for each fault
   */
  public static Chapter parse(String path, Path file, Bytes source, BookConfig config) {
    return new ChapterReader(path, new SourceText(file, source), config).read();
  }

  /** The Markdown, without a byte order mark, and with blank lines for any front matter. */
  public String text() {
    return MarkdownTree.withoutFrontMatter(SourceText.withoutMark(source.text()));
  }
}
