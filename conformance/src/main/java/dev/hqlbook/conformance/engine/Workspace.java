package dev.hqlbook.conformance.engine;

import java.io.IOException;
import java.util.List;

/**
 * The files of one example, by paths that start at its working directory. The message of an {@link
 * IOException} is the bare reason, such as {@code No such file or directory}, the same on every
 * engine, because a transcript prints it.
 */
public interface Workspace {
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
