package dev.hqlbook.io.follow;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Watches the numbered or dated files beside a followed path, such as {@code app.log.1}, to notice
 * one that came and went while the follow was blocked. See {@code book/io/following.md}.
 */
final class RotatedFiles {
  /** A rotated file. Renaming it changes neither its identity nor its size. */
  record Entry(String name, Object identity, BasicFileAttributes attributes) {}

  private final Path path;
  private final Pattern names;

  /** The size of each file that is accounted for, by identity. */
  private Map<Object, Long> known = new HashMap<>();

  RotatedFiles(Path path) {
    this.path = path;
    this.names = Pattern.compile(Pattern.quote("" + path.getFileName()) + "[-._][0-9][-._T0-9]*");
    arrivals();
  }

  /** Records a file that the follow has read, so that it is no arrival. */
  void add(Object identity, long size) {
    known.put(identity, size);
  }

  /** The files that have appeared or changed since the last call, oldest first. */
  List<Entry> arrivals() {
    List<Entry> arrived = new ArrayList<>();
    Map<Object, Long> present = new HashMap<>();
    try (DirectoryStream<Path> folder = Files.newDirectoryStream(path.getParent())) {
      for (Path file : folder) {
        String name = String.valueOf(file.getFileName());
        if (names.matcher(name).matches() && Files.isRegularFile(file)) {
          BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
          Object identity = FileMark.identify(attributes);
          present.put(identity, attributes.size());
          if (attributes.size() > 0 && attributes.size() != known.getOrDefault(identity, 0L)) {
            arrived.add(new Entry(name, identity, attributes));
          }
        }
      }
    } catch (IOException | DirectoryIteratorException unreadable) {
      // Without a listing no loss can be seen, and the follow goes on.
      return List.of();
    }
    known = present;
    arrived.sort(Comparator.comparing(entry -> entry.attributes.lastModifiedTime()));
    return arrived;
  }
}
