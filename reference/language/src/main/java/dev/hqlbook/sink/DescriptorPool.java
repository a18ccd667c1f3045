package dev.hqlbook.sink;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Limits the open file descriptors of a sink, by closing the least recently used. See {@code
 * book/sink/paths.md}.
 */
final class DescriptorPool {
  /** Low enough for several sinks under the 256 descriptors that macOS gives a process. */
  static final int MOST = 32;

  private final Set<RolledFile> open = new LinkedHashSet<>();

  /** Makes room for {@code file}, which is about to be written. */
  void use(RolledFile file) {
    if (!open.remove(file)) {
      makeRoom();
    }
    open.add(file);
  }

  void makeRoom() {
    if (open.size() == MOST) {
      RolledFile oldest = open.iterator().next();
      open.remove(oldest);
      oldest.release();
    }
  }

  void forget(RolledFile file) {
    open.remove(file);
  }

  /** The files that hold a descriptor. */
  List<RolledFile> holders() {
    return List.copyOf(open);
  }
}
