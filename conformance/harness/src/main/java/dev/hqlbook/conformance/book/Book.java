package dev.hqlbook.conformance.book;

import dev.hqlbook.conformance.engine.Bytes;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A book that was read whole and found well formed.
 *
 * @param path what the user named: the book's folder, or a chapter or folder within it
 * @param home where its settings and chapters are
 * @param parts the table of contents
 * @param chapters those under {@code path}, in reading order
 * @param sharedFiles the {@code examples/} folder, by paths that start with {@code examples/}, and
 *     the fixtures
 */
public record Book(
    Path path,
    BookHome home,
    String title,
    BookConfig config,
    List<Part> parts,
    List<Chapter> chapters,
    Map<String, Bytes> sharedFiles) {
  /** The file that lists the chapters. */
  public static final String SUMMARY = "SUMMARY.md";

  /** The folder that every example finds in its working directory. */
  public static final String SHARED = "examples";

  /**
   * A run of entries in the table of contents.
   *
   * @param title empty for the chapters before the first part title
   */
  public record Part(String title, List<Entry> entries) {}

  /**
   * A line of the table of contents.
   *
   * @param chapter its {@link Chapter#path}, or null for a draft, whose link is empty
   */
  public record Entry(String title, @Nullable String chapter, List<Entry> children) {}

  /**
   * Reads a folder, or one Markdown file.
   *
   * @throws BookException with a line for each fault
   */
  public static Book read(Path path) {
    return read(path, null);
  }

  /** Reads a book with a second configuration file laid over its own. */
  public static Book read(Path path, @Nullable Path overlay) {
    return BookReader.read(path, overlay);
  }

  /** Whether a file is named as a chapter is. The Rust HQL's book uses {@code .hmd}. */
  public static boolean isMarkdown(String name) {
    return name.endsWith(".md") || name.endsWith(".hmd");
  }

  /** The folder where chapter paths start. */
  public Path root() {
    return home.root();
  }

  /** All examples in reading order. */
  public List<Example> examples() {
    return chapters.stream().flatMap(chapter -> chapter.examples().stream()).toList();
  }

  /** All that is in an example's working directory when it starts. */
  public Map<String, Bytes> filesOf(Example example) {
    if (example.inputs().isEmpty()) {
      return sharedFiles;
    }
    Map<String, Bytes> files = new TreeMap<>(sharedFiles);
    example.inputs().forEach(input -> files.put(input.path(), input.content()));
    return files;
  }

  /** Sixteen hexadecimal digits that change with what the example runs, reads and expects. */
  public String fingerprint(Example example) {
    return Fingerprint.of(example, sharedFiles, config.dialect());
  }

  /** A Markdown file outside {@link #path} that includes this file. */
  public Optional<Path> otherReaderOf(Path included) {
    return BookReader.otherReaderOf(this, included);
  }

  /** Whether an example with this id would have been read, if the book had one. */
  public boolean covers(String id) {
    return path.equals(root())
        || chapters.stream().anyMatch(chapter -> id.startsWith(chapter.path() + "#"));
  }
}
