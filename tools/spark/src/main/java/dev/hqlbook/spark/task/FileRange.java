package dev.hqlbook.spark.task;

import dev.hqlbook.format.bytes.ArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Some of a file's bytes. Closing it leaves the channel open. */
final class FileRange extends ArrayInputStream {
  private final FileChannel channel;
  private final long end;
  private long position;

  FileRange(FileChannel channel, long start, long end) {
    this.channel = channel;
    this.position = start;
    this.end = end;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (position >= end) {
      return -1;
    }
    int count =
        channel.read(
            ByteBuffer.wrap(into, offset, (int) Math.min(length, end - position)), position);
    if (count < 0) {
      throw new IOException("It is shorter than when the driver looked");
    }
    position += count;
    return count;
  }
}
