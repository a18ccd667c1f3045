package dev.hqlbook.tools.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.hqlbook.conformance.book.BookException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The folder that a site is written to. It keeps a list of the files written there, and replaces or
 * removes no others.
 */
public final class SiteFolder {
  static final String LIST = ".hql-book-site";
  private static final String VERSION = "hql-book site 1";

  private final Path root;

  private SiteFolder(Path root) {
    this.root = root;
  }

  /** Makes {@code folder} hold {@code site}. It changes nothing if a user's file is in the way. */
  public static void write(Site site, Path folder) throws IOException {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new BookException(folder + ": not a folder");
    }
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    new SiteFolder(folder).replaceWith(site);
  }

  private void replaceWith(Site site) throws IOException {
    Set<String> earlier = readList();
    Set<String> now = new TreeSet<>(site.made().keySet());
    now.addAll(site.copied().keySet());
    for (String name : now) {
      if (!isInside(name)
          || (!earlier.contains(name) && Files.exists(file(name), NOFOLLOW_LINKS))) {
        throw new BookException(
            file(name)
                + ": hql-book did not write this file or its folder, and will not replace it; move"
                + " it, or choose another --out");
      }
    }

    // Listed before they are written, so that a build that is cut short still owns them.
    Set<String> both = new TreeSet<>(earlier);
    both.addAll(now);
    writeList(both);
    for (String name : earlier) {
      if (!now.contains(name) && isInside(name)) {
        remove(name);
      }
    }
    for (Map.Entry<String, String> page : site.made().entrySet()) {
      Files.write(vacate(page.getKey()), page.getValue().getBytes(UTF_8));
    }
    for (Map.Entry<String, Path> asset : site.copied().entrySet()) {
      // As a stream, so that the copy does not inherit a read-only mode.
      try (InputStream in = Files.newInputStream(asset.getValue())) {
        Files.copy(in, vacate(asset.getKey()));
      }
    }
    writeList(now);
  }

  private Path file(String name) {
    return root.resolve(name);
  }

  /** Whether a name stays in the folder: it neither climbs out nor goes through a link. */
  private boolean isInside(String name) {
    Path path = root.getFileSystem().getPath(name);
    if (name.isEmpty()
        || path.isAbsolute()
        || !path.normalize().equals(path)
        || path.startsWith("..")) {
      return false;
    }
    for (Path folder = path.getParent(); folder != null; folder = folder.getParent()) {
      if (Files.isSymbolicLink(root.resolve(folder))) {
        return false;
      }
    }
    return true;
  }

  /** Deletes any old file of this name, which may have become a link, and returns its path. */
  private Path vacate(String name) throws IOException {
    if (name.contains("/")) {
      Files.createDirectories(file(RelativeUrls.folderOf(name)));
    }
    Files.deleteIfExists(file(name));
    return file(name);
  }

  /** Removes a file, and the folders that this leaves empty. */
  private void remove(String name) throws IOException {
    try {
      for (Path path = root.getFileSystem().getPath(name); path != null; path = path.getParent()) {
        if (!Files.deleteIfExists(root.resolve(path))) {
          return;
        }
      }
    } catch (DirectoryNotEmptyException inUse) {
      // It holds other files, and so do the folders above it.
    }
  }

  private Set<String> readList() throws IOException {
    Set<String> names = new TreeSet<>();
    if (Files.exists(file(LIST))) {
      List<String> lines = Files.readAllLines(file(LIST));
      try {
        if (lines.isEmpty() || !lines.get(0).equals(VERSION)) {
          throw new IllegalArgumentException("its first line is not `" + VERSION + "`");
        }
        for (String line : lines.subList(1, lines.size())) {
          names.add(URLDecoder.decode(line, UTF_8));
        }
      } catch (IllegalArgumentException e) {
        throw new BookException(file(LIST) + ": cannot read this list of files: " + e.getMessage());
      }
    }
    return names;
  }

  private void writeList(Set<String> names) throws IOException {
    StringBuilder list = new StringBuilder(VERSION).append('\n');
    names.forEach(name -> list.append(RelativeUrls.encode(name)).append('\n'));
    Files.move(Files.writeString(vacate(LIST + ".new"), list), file(LIST), ATOMIC_MOVE);
  }
}
