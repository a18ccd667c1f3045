package dev.hqlbook.tools.site;

import dev.hqlbook.conformance.book.Book;
import dev.hqlbook.conformance.book.BookConfig;
import dev.hqlbook.conformance.book.BookHome;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files of a book's folder that may be published: none that is hidden or really elsewhere. */
final class BookFiles {
  private final Book book;
  private final Path root;

  BookFiles(Book book) throws IOException {
    this.book = book;
    this.root = book.root().toRealPath();
  }

  /** The file at this path from the book's folder, if it may be published. */
  @Nullable Path find(String name) {
    try {
      Path file = root.resolve(name).toRealPath();
      boolean inside = file.startsWith(root) && Files.isRegularFile(file);
      return inside && !isHidden(name) && !isHidden(nameOf(file)) ? file : null;
    } catch (IOException | InvalidPathException e) {
      return null;
    }
  }

  /**
   * All files of a folder that {@code SUMMARY.md} shows to be a book and nothing else. Any other
   * folder gives none, since it may be somebody's project or home.
   */
  List<String> all() throws IOException {
    List<String> names = new ArrayList<>();
    if (!book.path().equals(book.root()) || !Files.exists(root.resolve(Book.SUMMARY))) {
      return names;
    }
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            boolean foreign =
                isHidden(nameOf(folder))
                    || Files.exists(folder.resolve(SiteFolder.LIST))
                    || BookHome.hasSettings(folder);
            return foreign && !folder.equals(root)
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            names.add(nameOf(file));
            return FileVisitResult.CONTINUE;
          }
        });
    names.removeIf(
        name ->
            isHidden(name)
                || List.of(Book.SUMMARY, BookConfig.FILE, BookHome.SETTINGS).contains(name));
    names.sort(null);
    return names;
  }

  private String nameOf(Path file) {
    return root.relativize(file).toString().replace(root.getFileSystem().getSeparator(), "/");
  }

  private static boolean isHidden(String name) {
    return name.startsWith(".") || name.contains("/.");
  }
}
