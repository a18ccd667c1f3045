package dev.hqlbook.host;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.jspecify.annotations.Nullable;

/** What Linux can do with files, and Java has no call for. */
final class Linux {
  /** What proc(5) appends to the link of a descriptor whose file has lost that name. */
  private static final String DELETED = " (deleted)";

  private Linux() {}

  /** As {@link Host#findOpenFile}, from the links in {@code /proc/self/fd}. */
  static @Nullable Path findOpenFile(Path descriptors, Object key, Path was) {
    try (DirectoryStream<Path> all = Files.newDirectoryStream(descriptors)) {
      for (Path descriptor : all) {
        if (key.equals(keyOf(descriptor))) {
          Path link = Files.readSymbolicLink(descriptor);
          String name = link.toString();
          if (key.equals(keyOf(link)) || !name.endsWith(DELETED)) {
            return link;
          } else if ((Integer) Files.getAttribute(descriptor, "unix:nlink") > 0) {
            return descriptor;
          }
          Path last = link.resolveSibling(name.substring(0, name.length() - DELETED.length()));
          return last.equals(was) ? null : last;
        }
      }
    } catch (IOException notLinux) {
      // Nothing is known, then.
    }
    return null;
  }

  /**
   * As {@link Host#copyAcl}. To GNU cp the mode includes the ACL, so this also removes the entries
   * that {@code to} has inherited from its directory.
   */
  static boolean copyAcl(Path from, Path to) {
    ProcessBuilder copy =
        new ProcessBuilder(
                "/bin/cp",
                "--attributes-only",
                "--preserve=mode",
                "--",
                from.toString(),
                to.toString())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    try {
      return copy.start().waitFor() == 0;
    } catch (IOException | InterruptedException noSuchProgram) {
      return false;
    }
  }

  private static @Nullable Object keyOf(Path file) {
    try {
      return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
    } catch (IOException gone) {
      return null;
    }
  }
}
