package dev.hqlbook.rolling;

import org.jspecify.annotations.Nullable;

/** The files of one filled-in path, of which one at a time is open. */
final class Series {
  final String path;

  /** The number or stamp of its latest file, or -1. */
  long mark = -1;

  @Nullable RolledFile file;

  Series(String path) {
    this.path = path;
  }
}
