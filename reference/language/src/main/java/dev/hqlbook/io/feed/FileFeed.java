package dev.hqlbook.io.feed;

import dev.hqlbook.host.Feed;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** A regular file up to the length it has when opened, so that appending to it cannot loop. */
public final class FileFeed implements Feed {
  private final FileChannel channel;
  private final long size;
  private long left;

  public FileFeed(Path file) throws IOException {
    channel = FileChannel.open(file);
    size = channel.size();
    // The files under /proc claim to be empty.
    left = size == 0 && file.startsWith("/proc") ? Long.MAX_VALUE : size;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    if (left == 0) {
      return -1;
    }
    int count = channel.read(ByteBuffer.wrap(buffer, offset, (int) Math.min(length, left)));
    // Those under /sys claim more than they have, but do not shrink.
    if (count < 0 && channel.size() < size) {
      throw new IOException("It was truncated while it was being read");
    }
    left -= Math.max(count, 0);
    return count;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
