package dev.hqlbook.host;

import java.io.Closeable;
import java.util.Collection;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A terminal with line editing and history. While it is open, Ctrl-C only requests a stop. */
public interface Console extends Closeable {
  /**
   * Withdraws any request to stop that Ctrl-C made, and waits for the next entry.
   *
   * @param unfinished whether Enter after this text starts another line of the same entry
   * @param words what Tab completes
   * @return the entry, or null once the person ends the input
   */
  @Nullable String read(Predicate<String> unfinished, Supplier<Collection<String>> words);

  /** How many characters fit on a line of the screen. */
  default int columns() {
    return 80;
  }

  /** How many lines fit on the screen. */
  default int lines() {
    return 24;
  }
}
