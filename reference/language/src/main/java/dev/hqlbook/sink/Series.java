package dev.hqlbook.sink;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files of one filled-in path, of which one at a time is open. */
final class Series {
  final String path;

  /** The number or stamp of its latest file, or -1. */
  long mark = -1;

  /** Whether the files of earlier runs have been dealt with. */
  boolean begun;

  /** The name of its latest file if that was taken away while open, as the next one gets it. */
  @Nullable String vacated;

  /** The columns of its latest file, if that has no header to tell them. */
  List<String> columns = List.of();

  @Nullable RolledFile file;

  Series(String path) {
    this.path = path;
  }
}
