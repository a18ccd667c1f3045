package dev.hqlbook.sink;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/**
 * Refuses path traversal, whether by a {@code ..}, a symbolic link or a record's field. See {@code
 * book/sink/paths.md}.
 */
final class PathGuard {
  private PathGuard() {}

  /** Refuses a {@code ..} between slashes of either kind, so a rule means the same everywhere. */
  static void requireNoParent(String path) {
    if (("/" + path.replace('\\', '/') + "/").contains("/../")) {
      throw traversal(path);
    }
  }

  /** Refuses {@code file}, whose name is {@code path}, unless it is really in {@code directory}. */
  static void requireInside(Path directory, Path file, String path) {
    requireNoParent(path);
    try {
      if (real(file).startsWith(real(directory))) {
        return;
      }
    } catch (IOException danglingLink) {
      // Writing through it would make a file that nobody has checked.
    }
    throw traversal(path);
  }

  /** The path with the links resolved in as much of it as exists. */
  private static Path real(Path path) throws IOException {
    Path parent = path.getParent();
    return parent == null || Files.exists(path, LinkOption.NOFOLLOW_LINKS)
        ? path.toRealPath()
        : real(parent).resolve(path.getFileName());
  }

  private static Failure traversal(String path) {
    return new Failure(
        Kind.INVALID_ARGUMENT, "path traversal detected in file sink path: '" + path + "'");
  }
}
