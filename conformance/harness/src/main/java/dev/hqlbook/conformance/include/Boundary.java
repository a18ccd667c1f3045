package dev.hqlbook.conformance.include;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Keeps includes within the Git repository around a book, or else within the book's own folder, so
 * that a book cannot publish or rewrite its reader's files.
 *
 * @param home the folder of {@code book.toml}, or of a book that has none
 */
public record Boundary(Path home) {
  private static final String GIT = ".git";

  /** Whether a file or folder exists within the boundary, once links are followed. */
  public boolean holds(Path path) {
    try {
      return path.toRealPath().startsWith(limit());
    } catch (IOException e) {
      return false;
    }
  }

  /** The real path of a file that may be included. */
  Path admit(Path file) throws IOException {
    Path limit = limit();
    Path real = file.toRealPath();
    if (!real.startsWith(limit)) {
      boolean inGit = Files.exists(limit.resolve(GIT));
      throw new IncludeError("it is outside the book's " + (inGit ? "Git repository" : "folder"));
    }
    for (Path name : limit.relativize(real)) {
      if (name.toString().equalsIgnoreCase(GIT)) {
        throw new IncludeError("Git's own files can hold credentials");
      }
    }
    if (!Files.isRegularFile(real)) {
      throw new IncludeError("it is not a regular file");
    }
    return real;
  }

  private Path limit() throws IOException {
    Path folder = home.toRealPath();
    for (Path above = folder; above != null; above = above.getParent()) {
      if (Files.exists(above.resolve(GIT))) {
        return above;
      }
    }
    return folder;
  }
}
