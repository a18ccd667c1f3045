package dev.hqlbook.io;

import dev.hqlbook.format.Format;
import dev.hqlbook.host.Host;
import dev.hqlbook.host.Wait;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The open files of a followed path, oldest first: the one that stands there, and those that were
 * rotated away and whose writers may not have reopened the path yet.
 */
final class Generations implements Waiting.Pending {
  /** A rotated file is kept until it has been quiet this long, with its successor in use. */
  private static final long GRACE_MILLIS = 5_000;

  private final FileMark mark;
  private final Format format;
  private final Host host;
  private final List<Generation> open = new ArrayList<>();
  private final Map<Generation, Long> expiries = new HashMap<>();
  private long wake = Wait.NEVER;

  Generations(FileMark mark, Format format, Host host) {
    this.mark = mark;
    this.format = format;
    this.host = host;
  }

  /** Opens a file that has come to the path, and closes the expired ones but {@code inUse}. */
  void look(@Nullable Generation inUse) throws IOException {
    openNewest();
    wake = Wait.NEVER;
    boolean succeeded = false;
    for (int i = open.size() - 1; i >= 0 && open.size() > 1; i--) {
      Generation file = open.get(i);
      if (file.hasNews()) {
        expiries.remove(file);
      } else if (succeeded) {
        long expiry = expiries.computeIfAbsent(file, quiet -> host.now() + GRACE_MILLIS);
        if (expiry > host.now()) {
          wake = Math.min(wake, expiry);
        } else if (!file.equals(inUse)) {
          close(file);
          continue;
        }
      }
      succeeded = succeeded || file.size() > 0;
    }
  }

  /** The oldest file that has news, if any has. */
  @Nullable Generation withNews(@Nullable Generation except) throws IOException {
    for (Generation file : open) {
      if (!file.equals(except) && file.hasNews()) {
        return file;
      }
    }
    return null;
  }

  @Nullable Generation newest() {
    return open.isEmpty() ? null : open.get(open.size() - 1);
  }

  boolean hasExpired(Generation file) {
    return expiries.getOrDefault(file, Wait.NEVER) <= host.now();
  }

  void close(Generation file) throws IOException {
    open.remove(file);
    expiries.remove(file);
    file.close();
  }

  void close() throws IOException {
    for (Generation file : List.copyOf(open)) {
      close(file);
    }
  }

  @Override
  public void flush() {}

  @Override
  public long deadline() {
    return wake;
  }

  @Override
  public void fire(long now) {
    wake = Wait.NEVER;
  }

  private void openNewest() throws IOException {
    try {
      Object identity = FileMark.identify(mark.path());
      for (Generation file : open) {
        if (file.identity().equals(identity)) {
          open.remove(file);
          open.add(file);
          expiries.remove(file);
          return;
        }
      }
      FileMark from = open.isEmpty() ? mark : FileMark.atStart(mark.path());
      FileChannel channel = FileChannel.open(mark.path());
      boolean kept = false;
      try {
        kept =
            identity.equals(FileMark.identify(mark.path()))
                && open.add(new Generation(channel, identity, format, from));
      } finally {
        if (!kept) {
          channel.close();
        }
      }
    } catch (NoSuchFileException notNow) {
      // The last file is read on until a new one is made.
    }
  }
}
