package dev.hqlbook.spark.hadoop;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file that is either read at any position, or written from start to end. It takes heap buffers.
 */
final class HadoopChannel extends FileChannel {
  private final @Nullable FSDataInputStream in;
  private final @Nullable Creator creator;
  private @Nullable FSDataOutputStream out;
  private long size;
  private long position;

  private HadoopChannel(long size, @Nullable FSDataInputStream in, @Nullable Creator creator) {
    this.size = size;
    this.in = in;
    this.creator = creator;
  }

  /** Makes the file anew, and empty. */
  interface Creator {
    FSDataOutputStream create() throws IOException;
  }

  static FileChannel reading(long size, FSDataInputStream in) {
    return new HadoopChannel(size, in, null);
  }

  /** A file that has bytes can be written only once it has been truncated to none. */
  static FileChannel writing(long size, Creator creator) throws IOException {
    FileChannel channel = new HadoopChannel(size, null, creator);
    return size == 0 ? channel.truncate(0) : channel;
  }

  private static IOException unsupported() {
    return new IOException("Operation not supported");
  }

  /**
   * It seeks, and does not read by position: an object store would make a request of each such
   * read.
   */
  @Override
  public synchronized int read(ByteBuffer into, long from) throws IOException {
    if (in == null) {
      throw unsupported();
    } else if (from >= size) {
      return -1;
    } else if (in.getPos() != from) {
      in.seek(from);
    }
    int count = in.read(into.array(), into.arrayOffset() + into.position(), into.remaining());
    into.position(into.position() + Math.max(count, 0));
    return count;
  }

  @Override
  public int read(ByteBuffer into) throws IOException {
    int count = read(into, position);
    position += Math.max(count, 0);
    return count;
  }

  @Override
  public long read(ByteBuffer[] into, int offset, int length) throws IOException {
    throw unsupported();
  }

  @Override
  public int write(ByteBuffer bytes) throws IOException {
    if (out == null || position != size) {
      throw new IOException("a file at a URL can be replaced, but not changed or appended to");
    }
    int count = bytes.remaining();
    out.write(bytes.array(), bytes.arrayOffset() + bytes.position(), count);
    bytes.position(bytes.limit());
    size += count;
    position = size;
    return count;
  }

  @Override
  public long write(ByteBuffer[] bytes, int offset, int length) throws IOException {
    throw unsupported();
  }

  @Override
  public int write(ByteBuffer bytes, long at) throws IOException {
    throw unsupported();
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public FileChannel position(long next) {
    position = next;
    return this;
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public FileChannel truncate(long length) throws IOException {
    if (length == 0 && out == null && creator != null) {
      out = creator.create();
      size = 0;
    } else if (length < size) {
      throw unsupported();
    }
    return this;
  }

  @Override
  public void force(boolean metadata) throws IOException {
    if (out != null) {
      out.flush();
    }
  }

  @Override
  public long transferTo(long from, long count, WritableByteChannel target) throws IOException {
    throw unsupported();
  }

  @Override
  public long transferFrom(ReadableByteChannel source, long at, long count) throws IOException {
    throw unsupported();
  }

  @Override
  public MappedByteBuffer map(MapMode mode, long from, long length) throws IOException {
    throw unsupported();
  }

  @Override
  public FileLock lock(long from, long length, boolean shared) throws IOException {
    throw unsupported();
  }

  @Override
  public FileLock tryLock(long from, long length, boolean shared) throws IOException {
    throw unsupported();
  }

  @Override
  protected void implCloseChannel() throws IOException {
    if (in != null) {
      in.close();
    }
    if (out != null) {
      out.close();
    }
  }
}
