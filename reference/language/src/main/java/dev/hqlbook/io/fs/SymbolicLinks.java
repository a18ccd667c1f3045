package dev.hqlbook.io.fs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Resolves symbolic links, so that two spellings of one file compare equal. */
public final class SymbolicLinks {
  /** As many links as Linux follows. */
  private static final int MOST = 40;

  private SymbolicLinks() {}

  /**
   * The absolute path with every link followed, even to a file that does not exist yet. Where it
   * cannot go on it stops, and leaves the complaint to whoever opens the path.
   */
  public static Path resolve(Path path) {
    Path current = path;
    try {
      for (int i = 0; i < MOST && current.getParent() != null; i++) {
        current = current.getParent().toRealPath().resolve(current.getFileName()).normalize();
        if (isDescriptor(current) || !Files.isSymbolicLink(current)) {
          break;
        }
        current = current.resolveSibling(Files.readSymbolicLink(current));
      }
      return current;
    } catch (IOException unreachable) {
      return current;
    }
  }

  /** Whether a resolved path is a pipe, a device or an open descriptor, and so has no content. */
  public static boolean isSpecial(Path file) {
    return isDescriptor(file)
        || (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file));
  }

  /** Where {@code /dev/stdout} leads. The file behind it belongs to whoever redirected it. */
  private static boolean isDescriptor(Path file) {
    Path folder = file.getParent();
    return folder != null
        && folder.endsWith("fd")
        && (folder.startsWith("/proc") || folder.startsWith("/dev"));
  }
}
