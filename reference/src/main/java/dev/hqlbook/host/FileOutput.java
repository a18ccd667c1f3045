package dev.hqlbook.host;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** An unbuffered stream into a file. A host that limits the disk overrides the array write. */
public class FileOutput extends OutputStream {
  private final FileChannel channel;

  /** Takes over the channel, which closes with this stream. */
  public FileOutput(FileChannel channel) {
    this.channel = channel;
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

  /** Returns once all that was written would survive a power cut. */
  public void sync() throws IOException {
    channel.force(true);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
