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
  private final @Nullable FSDataOutputStream out;
  private long size;
  private long position;

  HadoopChannel(long size, @Nullable FSDataInputStream in, @Nullable FSDataOutputStream out) {
    this.size = size;
    this.in = in;
    this.out = out;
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
      throw unsupported();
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
    if (length < size) {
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
