package dev.hqlbook.conformance.book;

import dev.hqlbook.conformance.include.Boundary;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a book's settings and chapters are. In mdBook's layout, {@code book.toml} is mdBook's and
 * names the folder of the chapters ({@code book/harness/adopting.md}).
 *
 * @param folder that of {@code book.toml}
 * @param root where chapter paths start
 * @param settings the file of the harness's settings, which need not exist
 * @param title the one that mdBook's file gives
 */
public record BookHome(Path folder, Path root, Path settings, @Nullable String title) {
  /** The harness's settings in a book whose {@code book.toml} is mdBook's. */
  public static final String SETTINGS = "hql-book.toml";

  private static final List<String> MDBOOK_TABLES =
      List.of("book", "build", "output", "preprocessor", "rust");
  private static final List<String> OWN_TABLES =
      List.of("levels", "modes", "diagnostics", "engines", "site");

  /** The home of the book that a file or folder is in. */
  public static BookHome of(Path path) {
    Path start = Files.isDirectory(path) ? path : path.resolveSibling("");
    if (hasSettings(start)) {
      return at(start);
    }
    Path root = null;
    Path folder = start;
    for (Path above = full(start); above != null; above = above.getParent()) {
      if (root == null && Files.exists(above.resolve(Book.SUMMARY))) {
        root = folder;
      }
      if (root != null && hasSettings(above)) {
        if (root.equals(folder)) {
          return at(root);
        }
        if (isSourceOf(folder, root)) {
          BookHome outer = at(folder);
          return new BookHome(folder, root, outer.settings, outer.title);
        }
        break;
      }
      folder = folder.resolve("..").normalize();
    }
    return at(root == null ? start : root);
  }

  /** Whether a folder has a file of settings, ours or mdBook's. */
  public static boolean hasSettings(Path folder) {
    return Files.exists(folder.resolve(BookConfig.FILE)) || Files.exists(folder.resolve(SETTINGS));
  }

  /** The limit of the book's includes. */
  public Boundary boundary() {
    return new Boundary(folder);
  }

  /**
   * Whether mdBook's file in a folder names these chapters. A broken one must look as if it did.
   */
  private static boolean isSourceOf(Path folder, Path root) {
    try {
      return full(at(folder).root).equals(full(root));
    } catch (BookException e) {
      return full(folder.resolve("src")).equals(full(root));
    }
  }

  private static BookHome at(Path folder) {
    Path file = folder.resolve(BookConfig.FILE);
    Path beside = folder.resolve(SETTINGS);
    if (!Files.exists(file)) {
      return new BookHome(folder, folder, Files.exists(beside) ? beside : file, null);
    }
    BookErrors faults = new BookErrors();
    TomlTable top = TomlTable.read(file, faults);
    boolean mdBook =
        Files.exists(beside)
            || MDBOOK_TABLES.stream().anyMatch(top::hasTable)
            || (top.keys().isEmpty() && Files.exists(folder.resolve("src").resolve(Book.SUMMARY)));
    if (!mdBook) {
      return new BookHome(folder, folder, file, null);
    }
    for (String key : top.keys()) {
      if (!top.hasTable(key) || OWN_TABLES.contains(key)) {
        top.reject(key, "is no setting of mdBook; put it in " + SETTINGS + ", beside this file");
      }
    }
    TomlTable book = top.table("book");
    Path root = folder.resolve(book.string("src", "src")).normalize();
    String title = book.string("title");
    faults.raise();
    if (!Files.isDirectory(root)) {
      throw new BookException(file + ": the folder of the chapters, " + root + ", does not exist");
    }
    if (!new Boundary(folder).holds(root)) {
      throw new BookException(
          file + ": the folder of the chapters, " + root + ", is outside the book");
    }
    return new BookHome(folder, full(root).equals(full(folder)) ? folder : root, beside, title);
  }

  private static Path full(Path path) {
    return path.toAbsolutePath().normalize();
  }
}
