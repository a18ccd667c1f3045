package dev.hqlbook.cli;

import dev.hqlbook.host.Host;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What {@code hql q} adds for a person at a terminal: colour, and a line of progress that is erased
 * before anything else is written there. See {@code book/cli/q.md}.
 */
final class Screen implements AutoCloseable {
  private static final long QUIET_MILLIS = 1000;
  private static final String ERASE = "\r\033[K";

  private final Host host;
  private final OutputStream errors;
  private final boolean showsOutput;
  private final boolean showsErrors;
  private @Nullable JsonColours colours;
  private boolean progressIsShown;
  private long lastWrite;

  /**
   * @param errors standard error itself
   * @param showsOutput whether standard output is a terminal
   * @param showsErrors whether standard error is
   */
  Screen(Host host, OutputStream errors, boolean showsOutput, boolean showsErrors) {
    boolean able = (showsOutput || showsErrors) && !"dumb".equals(host.environment().get("TERM"));
    this.host = host;
    this.errors = errors;
    this.showsOutput = able && showsOutput;
    this.showsErrors = able && showsErrors;
    this.lastWrite = host.now();
  }

  /** Says that standard output is JSON. */
  void colourJson() {
    if (showsOutput && host.environment().getOrDefault("NO_COLOR", "").isEmpty()) {
      colours = new JsonColours();
    }
  }

  boolean showsProgress() {
    return showsErrors;
  }

  /** Takes the bytes read so far, of a total that is 0 if unknown. */
  LongConsumer progress(long total) {
    return read -> {
      if (read > 0 && host.now() - lastWrite >= QUIET_MILLIS) {
        String share = read > total ? "" : " of " + size(total) + " (" + 100 * read / total + "%)";
        show(ERASE + "read " + size(read) + share);
        progressIsShown = true;
      }
    };
  }

  /** Standard output or standard error, as it must be written while this screen is open. */
  OutputStream over(OutputStream raw, boolean isOutput) {
    if (!(isOutput ? showsOutput : showsErrors)) {
      return raw;
    }
    return new OutputStream() {
      @Override
      public void write(int unit) throws IOException {
        write(new byte[] {(byte) unit}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        erase();
        lastWrite = host.now();
        if (isOutput && colours != null) {
          raw.write(colours.paint(bytes, offset, length));
        } else {
          raw.write(bytes, offset, length);
        }
      }
    };
  }

  @Override
  public void close() {
    erase();
  }

  private void erase() {
    if (progressIsShown) {
      progressIsShown = false;
      show(ERASE);
    }
  }

  private void show(String text) {
    try {
      errors.write(text.getBytes(StandardCharsets.UTF_8));
    } catch (IOException terminalIsGone) {
      // Progress is only a courtesy.
    }
  }

  private static String size(long bytes) {
    return String.format(Locale.ROOT, "%.1f MB", bytes / 1e6);
  }
}
