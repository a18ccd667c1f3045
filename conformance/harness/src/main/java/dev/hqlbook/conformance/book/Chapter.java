package dev.hqlbook.conformance.book;

import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.include.IncludeError;
import dev.hqlbook.conformance.include.Includes;
import dev.hqlbook.conformance.include.Includes.Expansion;
import dev.hqlbook.conformance.include.Origins;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/**
 * One Markdown file.
 *
 * @param path from the book's folder, with {@code /} between names
 * @param origins where its lines were written
 * @param title its first heading, or else its path
 * @param source its bytes as they were read, with includes expanded
 * @param inputs every {@code file=} fence, used or not
 */
public record Chapter(
    String path,
    Origins origins,
    String title,
    Bytes source,
    List<Example> examples,
    List<InputFile> inputs) {
  /**
   * Finds the examples in a chapter's bytes, in which an include is only text.
   *
   * @throws BookException with a line for each fault
   */
  public static Chapter parse(String path, Path file, Bytes source, BookConfig config) {
    return new ChapterReader(path, new SourceText(file, source), config).read();
  }

  /** Reads a chapter and all that it includes, each file through {@code reader}. */
  public static Chapter read(
      String path, Path file, Function<Path, SourceText> reader, BookHome home, BookConfig config) {
    SourceText source = reader.apply(file);
    if (Includes.occurIn(source.text())) {
      try {
        Expansion whole = Includes.expand(file, home.boundary(), f -> reader.apply(f).bytes());
        source = new SourceText(whole.origins(), whole.text());
      } catch (IncludeError e) {
        throw new BookException(String.valueOf(e.getMessage()));
      }
    }
    return new ChapterReader(path, source, config).read();
  }

  /** Where it is, spelt as the user named the book. */
  public Path file() {
    return origins.file();
  }

  /** The Markdown, without a byte order mark, and with blank lines for any front matter. */
  public String text() {
    return MarkdownTree.withoutFrontMatter(SourceText.withoutMark(source.text()));
  }
}
