package dev.hqlbook.rolling;

import java.util.LinkedHashSet;
import java.util.Set;

/** Caps the files that a sink holds open, by letting go of the one longest unused. */
final class Descriptors {
  /** Low enough for several sinks under the 256 descriptors that macOS gives a process. */
  static final int MOST = 32;

  private final Set<Outlet> open = new LinkedHashSet<>();

  /** Makes room for {@code outlet}, which is about to be written. */
  void use(Outlet outlet) {
    if (!open.remove(outlet) && open.size() == MOST) {
      open.iterator().next().release();
    }
    open.add(outlet);
  }

  void forget(Outlet outlet) {
    open.remove(outlet);
  }
}
