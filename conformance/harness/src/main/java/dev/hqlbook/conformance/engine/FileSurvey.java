package dev.hqlbook.conformance.engine;

import static java.nio.file.FileVisitResult.CONTINUE;
import static java.nio.file.FileVisitResult.SKIP_SUBTREE;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The walk behind {@link Workspace#survey}. A tool may write gigabytes, so little of it is read,
 * and a background job may remove a file at any moment, so one that vanishes is no error.
 */
final class FileSurvey extends SimpleFileVisitor<Path> {
  /** Above this size, a file that the engine wrote is known by its size and time alone. */
  private static final int SMALL = 64 << 10;

  private final Path root;
  private final Map<String, Bytes> before;
  private final Predicate<String> ignored;
  private final Map<String, Bytes> files = new HashMap<>();

  /** The folder that was entered last, until something is found in it. */
  private @Nullable Path empty;

  private FileSurvey(Path root, Map<String, Bytes> before, Predicate<String> ignored) {
    this.root = root;
    this.before = before;
    this.ignored = ignored;
  }

  static Map<String, Bytes> of(Path root, Map<String, Bytes> before, Predicate<String> ignored)
      throws IOException {
    FileSurvey survey = new FileSurvey(root, before, ignored);
    Files.walkFileTree(root, survey);
    return survey.files;
  }

  @Override
  public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes found) {
    if (folder.equals(root)) {
      return CONTINUE;
    }
    if (ignored.test(PathWorkspace.pathIn(root, folder))) {
      add(folder, "/", Bytes.EMPTY);
      return SKIP_SUBTREE;
    }
    empty = folder;
    return CONTINUE;
  }

  @Override
  public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException failure)
      throws IOException {
    if (folder.equals(empty)) {
      add(folder, "/", Bytes.EMPTY);
    }
    return super.postVisitDirectory(folder, failure);
  }

  @Override
  public FileVisitResult visitFile(Path file, BasicFileAttributes found) {
    try {
      add(file, "", content(file, found));
      return CONTINUE;
    } catch (IOException e) {
      return visitFileFailed(file, e);
    }
  }

  @Override
  public FileVisitResult visitFileFailed(Path file, IOException failure) {
    if (!(failure instanceof NoSuchFileException)) {
      add(file, "", Bytes.of("\0unreadable"));
    }
    return CONTINUE;
  }

  private Bytes content(Path file, BasicFileAttributes found) throws IOException {
    String path = PathWorkspace.pathIn(root, file);
    if (ignored.test(path)) {
      return Bytes.EMPTY;
    }
    if (!found.isRegularFile()) {
      return Bytes.of("\0" + (found.isSymbolicLink() ? Files.readSymbolicLink(file) : ""));
    }
    Bytes old = before.getOrDefault(path, Bytes.EMPTY);
    if (found.size() > SMALL && found.size() != old.size()) {
      return Bytes.of("\0" + found.size() + " bytes, written " + found.lastModifiedTime());
    }
    Bytes content = Bytes.of(Files.readAllBytes(file));
    return content.equals(old) ? old : content;
  }

  private void add(Path file, String suffix, Bytes content) {
    files.put(PathWorkspace.pathIn(root, file) + suffix, content);
    empty = null;
  }
}
