package dev.hqlbook.io.follow;

import dev.hqlbook.format.Format;
import dev.hqlbook.host.Host;
import dev.hqlbook.host.Wait;
import dev.hqlbook.io.feed.Waiter;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The open files of a followed path, oldest first: the current one, and those that were rotated
 * away and whose writers may not have reopened the path yet. See {@code book/io/following.md}.
 */
final class Generations implements Waiter.Pending {
  /** A rotated file is kept until it has been quiet this long, with its successor in use. */
  private static final long GRACE_MILLIS = 5_000;

  private final FileMark mark;
  private final Format format;
  private final Host host;
  private final List<Generation> open = new ArrayList<>();
  private final Map<Generation, Long> expiries = new HashMap<>();
  private final RotatedFiles rotated;
  private final Consumer<String> warn;
  private long wake = Wait.NEVER;

  Generations(FileMark mark, Format format, Host host, Consumer<String> warn) {
    this.mark = mark;
    this.format = format;
    this.host = host;
    this.rotated = new RotatedFiles(mark.path());
    this.warn = warn;
  }

  /** Opens a new file at the path, and closes the expired ones except {@code inUse}. */
  void poll(@Nullable Generation inUse) throws IOException {
    openNewest();
    wake = Wait.NEVER;
    boolean succeeded = false;
    for (int i = open.size() - 1; i >= 0 && open.size() > 1; i--) {
      Generation file = open.get(i);
      if (file.hasChanged()) {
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

  /** The oldest file whose size has changed since it was last read, or null. */
  @Nullable Generation oldestChanged(@Nullable Generation except) throws IOException {
    for (Generation file : open) {
      if (!file.equals(except) && file.hasChanged()) {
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

  /** Reports the copies that were never read. The oldest new one holds the content just read. */
  void truncated() {
    unopened().stream().skip(1).forEach(this::reportUnread);
  }

  void close(Generation file) throws IOException {
    rotated.add(file.identity(), file.position());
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

  private List<RotatedFiles.Entry> unopened() {
    return rotated.arrivals().stream()
        .filter(entry -> open.stream().noneMatch(file -> file.identity().equals(entry.identity())))
        .toList();
  }

  private void reportUnread(RotatedFiles.Entry entry) {
    warn.accept("lines that are now in " + entry.name() + " were rotated away unread");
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
      if (kept && open.size() > 1) {
        unopened().forEach(this::reportUnread);
      }
    } catch (NoSuchFileException notNow) {
      // The previous file is still read until a new one is created.
    }
  }
}
