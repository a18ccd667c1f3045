package dev.hqlbook.conformance.engine.memory;

import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.MemoryDisk;
import dev.hqlbook.conformance.engine.PathWorkspace;
import dev.hqlbook.conformance.engine.Session;
import dev.hqlbook.host.FileOutput;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the programs of one session share: a virtual clock, and a disk that can fill up. */
final class MemoryMachine {
  private final Map<String, Bytes> files;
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
    Set<OpenOption> all = new HashSet<>(Set.of(StandardOpenOption.WRITE));
    Collections.addAll(all, options);
    return new FileOutput(FileChannel.open(file, all)) {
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
