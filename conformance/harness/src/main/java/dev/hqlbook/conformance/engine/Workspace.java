package dev.hqlbook.conformance.engine;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * The files of one example, by paths that start at its working directory. The message of an {@link
 * IOException} is the bare reason, such as {@code No such file or directory}, the same on every
 * engine, because a transcript prints it.
 */
public interface Workspace {
  /** The reason why a directory cannot be read as a file. */
  String IS_DIRECTORY = "Is a directory";

  /** Every file by its path, with {@code /} between names. An empty directory ends in {@code /}. */
  default SortedMap<String, Bytes> snapshot() throws IOException {
    SortedMap<String, Bytes> files = new TreeMap<>();
    Deque<String> folders = new ArrayDeque<>(List.of(""));
    for (String folder = folders.poll(); folder != null; folder = folders.poll()) {
      List<String> names = list("./" + folder);
      if (names.isEmpty() && !folder.isEmpty()) {
        files.put(folder, Bytes.EMPTY);
      }
      for (String name : names) {
        try {
          files.put(folder + name, read(folder + name));
        } catch (IOException e) {
          if (!IS_DIRECTORY.equals(e.getMessage())) {
            throw e;
          }
          folders.add(folder + name + "/");
        }
      }
    }
    return files;
  }

  /**
   * A {@link #snapshot} for telling what changed. A file may have a description for its content,
   * such as a link or a large file does, and an ignored folder may look empty.
   *
   * @param before the files as they were, with which the result is to be compared
   */
  default Map<String, Bytes> survey(Map<String, Bytes> before, Predicate<String> ignored)
      throws IOException {
    return snapshot();
  }

  /** Copies the working directory's content into an empty directory. */
  default void copyTo(Path target) throws IOException {
    new PathWorkspace(target).fill(snapshot());
  }

  /** A file's content. */
  Bytes read(String path) throws IOException;

  /** Replaces or extends a file, creating it but not its directory. */
  void write(String path, Bytes content, boolean append) throws IOException;

  /** The names in a directory, in byte order; for a file, its path. */
  List<String> list(String path) throws IOException;

  /** Makes a directory and those above it. It may exist already. */
  void makeDirectory(String path) throws IOException;

  /** Renames, over any file that is there; into {@code to} if that is a directory. */
  void move(String from, String to) throws IOException;

  /** Removes a file, or with {@code recursive} also a directory and all in it. */
  void remove(String path, boolean recursive) throws IOException;
}
