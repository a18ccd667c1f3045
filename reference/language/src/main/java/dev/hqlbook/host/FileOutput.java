package dev.hqlbook.host;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** An unbuffered stream into a file. A host that limits the disk overrides the array write. */
public class FileOutput extends OutputStream {
  /** Locks lie far past any file's end, so that they bar no reader where locks are mandatory. */
  private static final long TURN = 1L << 62;

  /** The bytes after {@link #TURN}: a sole writer locks them all, and each appender any one. */
  private static final long CLAIMS = 1L << 61;

  private final FileChannel channel;

  /** Takes over the channel, which closes with this stream. */
  public FileOutput(FileChannel channel) {
    this.channel = channel;
  }

  /** Opens a file for writing, on whichever file system its path belongs to. */
  public FileOutput(Path file, OpenOption... options) throws IOException {
    Set<OpenOption> all = new HashSet<>(Set.of(StandardOpenOption.WRITE));
    Collections.addAll(all, options);
    this.channel = FileChannel.open(file, all);
  }

  /** Whether it has not been closed. */
  public final boolean isOpen() {
    return channel.isOpen();
  }

  @Override
  public final void write(int b) throws IOException {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    ByteBuffer buffer = ByteBuffer.wrap(bytes, offset, length);
    while (buffer.hasRemaining()) {
      channel.write(buffer);
    }
  }

  /** The file's length. */
  public long size() throws IOException {
    return channel.size();
  }

  /** Cuts the file back to a length that it had before. */
  public void truncate(long length) throws IOException {
    channel.truncate(length);
  }

  /**
   * Tells other runs, until this is closed, that the file is being written.
   *
   * @param alone whether no other run may write it, even by appending
   * @return false if another run's claim stands in the way
   */
  public boolean claim(boolean alone) {
    long first = TURN + 1 + (alone ? 0 : ThreadLocalRandom.current().nextLong(CLAIMS));
    try {
      return channel.tryLock(first, alone ? CLAIMS : 1, /* shared= */ false) != null;
    } catch (OverlappingFileLockException heldInThisProcess) {
      return false;
    } catch (IOException noLocksHere) {
      return true;
    }
  }

  /** As {@link Host#isClaimed}. Its lock is shared, so two runs that ask do not see each other. */
  static boolean isClaimed(Path file) {
    try (FileChannel probe = FileChannel.open(file)) {
      return probe.tryLock(TURN + 1, CLAIMS, /* shared= */ true) == null;
    } catch (OverlappingFileLockException heldInThisProcess) {
      return true;
    } catch (IOException missingOrNoLocksHere) {
      return false;
    }
  }

  /** Waits until no other run is appending, and keeps them waiting until the result is closed. */
  public Closeable takeTurn() {
    try {
      FileLock lock = channel.lock(TURN, 1, /* shared= */ false);
      return () -> {
        if (lock.isValid()) {
          lock.release();
        }
      };
    } catch (IOException | OverlappingFileLockException noLocksHere) {
      return () -> {};
    }
  }

  /** Returns once all that was written would survive a power cut. */
  public void sync() throws IOException {
    channel.force(true);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
