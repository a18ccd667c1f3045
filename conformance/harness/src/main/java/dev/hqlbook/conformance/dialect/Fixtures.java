package dev.hqlbook.conformance.dialect;

import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.PathWorkspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The folder whose content every working directory starts with ({@code book/harness/shell.md}).
 *
 * @param folder its absolute path
 * @param files by relative path; that of a directory ends in {@code /}
 * @param modes the permissions of those paths, on a system that has them
 */
public record Fixtures(
    @Nullable Path folder, Map<String, Bytes> files, Map<String, Set<PosixFilePermission>> modes) {

  /** Those of a book that names no folder. */
  public static final Fixtures NONE = new Fixtures(null, Map.of(), Map.of());

  /** Reads a folder. A link counts as what it leads to, which must be in the folder. */
  public static Fixtures read(Path folder) throws IOException {
    Path real = folder.toRealPath();
    Fixtures fixtures =
        new Fixtures(folder.toAbsolutePath().normalize(), new TreeMap<>(), new TreeMap<>());
    try (Stream<Path> all = Files.walk(real, FileVisitOption.FOLLOW_LINKS).skip(1)) {
      for (Path file : (Iterable<Path>) all::iterator) {
        fixtures.add(real, file);
      }
    } catch (UncheckedIOException e) {
      throw new IOException(e.getMessage(), e);
    }
    return fixtures;
  }

  /** Whether a file is a fixture and so no chapter, which all are if the folder holds the book. */
  public boolean hides(Path file, Path book) {
    return folder != null
        && file.toAbsolutePath().normalize().startsWith(folder)
        && !book.toAbsolutePath().normalize().startsWith(folder);
  }

  private void add(Path root, Path file) throws IOException {
    String name =
        root.relativize(file).toString().replace(root.getFileSystem().getSeparator(), "/");
    if (!Files.exists(file) || !file.toRealPath().startsWith(root)) {
      throw new IOException("the link " + name + " leads to nothing inside the folder");
    }
    if (Files.isDirectory(file)) {
      name += "/";
      files.put(name, Bytes.EMPTY);
    } else if (Files.isRegularFile(file) && Files.size(file) <= PathWorkspace.FILE_LIMIT) {
      files.put(name, Bytes.of(Files.readAllBytes(file)));
    } else {
      throw new IOException(
          name + " is no regular file of at most " + (PathWorkspace.FILE_LIMIT >> 20) + " MiB");
    }
    PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    if (view != null) {
      modes.put(name, view.readAttributes().permissions());
    }
  }
}
