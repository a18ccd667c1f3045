package dev.hqlbook.conformance.engine.memory;

import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.MemoryDisk;
import dev.hqlbook.conformance.engine.PathWorkspace;
import dev.hqlbook.conformance.engine.Session;
import dev.hqlbook.host.FileOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the programs of one session share: a virtual clock, and a disk that can fill up. */
final class MemoryMachine {
  /** A lock on a file, which lasts while its holder is open. */
  private record Claim(Object key, FileOutput holder, boolean alone) {}

  private final Map<String, Bytes> files;
  private final List<Claim> claims = new ArrayList<>();
  private @Nullable MemoryDisk disk;
  private long room = PathWorkspace.FILE_LIMIT;
  private long writes;
  private volatile long now = Session.START_TIME;

  MemoryMachine(Map<String, Bytes> files) {
    this.files = files;
  }

  long now() {
    return now;
  }

  void moveClockTo(long time) {
    now = time;
  }

  /** Made on first use, since most examples touch no file. */
  synchronized MemoryDisk disk() {
    if (disk == null) {
      // The files date from the start, however late they are first looked at.
      long time = now;
      now = Session.START_TIME;
      disk = new MemoryDisk(files, this::now);
      now = time;
    }
    return disk;
  }

  /** Until the disk is made, its files are those that the session began with. */
  synchronized boolean mayHaveFileNamed(String name) {
    return disk != null || files.keySet().stream().anyMatch(path -> path.contains(name));
  }

  synchronized boolean hasDisk() {
    return disk != null;
  }

  synchronized void limitDisk(long bytes) {
    room = Math.min(bytes, PathWorkspace.FILE_LIMIT);
  }

  /** A count that changes whenever a program writes to a file. */
  synchronized long writes() {
    return writes;
  }

  FileOutput write(Path file, OpenOption... options) throws IOException {
    return new FileOutput(file, options) {
      private final Object key = keyOf(file);
      private final long sizeAtOpening = size();

      @Override
      public void truncate(long length) throws IOException {
        // A write that is taken back gives its room back.
        long freed = length < sizeAtOpening ? 0 : Math.max(0, size() - length);
        super.truncate(length);
        release(freed);
      }

      /** Jimfs grants every lock. */
      @Override
      public boolean claim(boolean alone) {
        return MemoryMachine.this.claim(new Claim(key, this, alone));
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        int fits = reserve(length);
        super.write(bytes, offset, fits);
        if (fits < length) {
          throw new IOException("No space left on device");
        }
      }
    };
  }

  /** The file with this key, wherever it is; null if it has been removed. */
  @Nullable Path find(Object key) {
    try (Stream<Path> found =
        Files.find(
            disk().directory().getRoot(),
            Integer.MAX_VALUE,
            (path, attributes) -> key.equals(attributes.fileKey()))) {
      return found.findFirst().orElse(null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Object keyOf(Path file) throws IOException {
    return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
  }

  /** Whether a running program is writing the file. */
  synchronized boolean isClaimed(Path file) {
    try {
      Object key = keyOf(file);
      return claims.stream().anyMatch(claim -> claim.holder.isOpen() && claim.key.equals(key));
    } catch (IOException missing) {
      return false;
    }
  }

  private synchronized boolean claim(Claim wanted) {
    claims.removeIf(claim -> !claim.holder.isOpen());
    for (Claim claim : claims) {
      if (claim.key.equals(wanted.key) && (claim.alone || wanted.alone)) {
        return false;
      }
    }
    return claims.add(wanted);
  }

  private synchronized void release(long bytes) {
    room += bytes;
  }

  private synchronized int reserve(int length) {
    int fits = (int) Math.min(length, room);
    room -= fits;
    writes += fits > 0 ? 1 : 0;
    return fits;
  }

  synchronized void close() {
    if (disk != null) {
      disk.close();
    }
  }
}
