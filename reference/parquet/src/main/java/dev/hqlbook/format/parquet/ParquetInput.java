package dev.hqlbook.format.parquet;

import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.bytes.ArrayInputStream;
import dev.hqlbook.format.bytes.DataLimit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Gives the library seekable bytes: the file if there is one, on any file system, and otherwise a
 * copy of the whole input in memory. A reader must seek because Parquet's index is at the end.
 */
final class ParquetInput implements InputFile {
  private final @Nullable FileChannel channel;
  private final byte[] copy;
  private byte[] addition = new byte[0];
  private final long stored;

  ParquetInput(FormatInput input) throws IOException {
    Path file = input.plainFile();
    channel = file == null ? null : FileChannel.open(file);
    copy = file == null ? input.bytes().readNBytes(DataLimit.DOCUMENT_BYTES.most + 1) : new byte[0];
    if (copy.length > DataLimit.DOCUMENT_BYTES.most) {
      throw DataLimit.DOCUMENT_BYTES.at(input.origin(), 1);
    }
    stored = channel == null ? copy.length : channel.size();
  }

  /** Appends bytes to what the library sees. The file itself is not changed. */
  void extend(byte[] bytes) {
    addition = bytes;
  }

  @Override
  public long getLength() {
    return stored + addition.length;
  }

  @Override
  public SeekableInputStream newStream() {
    Reading reading = new Reading();
    return new DelegatingSeekableInputStream(reading) {
      @Override
      public long getPos() {
        return reading.position;
      }

      @Override
      public void seek(long position) {
        reading.position = position;
      }
    };
  }

  void close() {
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static int copyFrom(byte[] bytes, long start, byte[] into, int offset, int length) {
    if (start >= bytes.length) {
      return -1;
    }
    int count = (int) Math.min(length, bytes.length - start);
    System.arraycopy(bytes, (int) start, into, offset, count);
    return count;
  }

  private final class Reading extends ArrayInputStream {
    long position;

    /** Throws a disk error unchecked, to distinguish it from the library's own IOExceptions. */
    @Override
    public int read(byte[] into, int offset, int length) {
      int count;
      if (position >= stored) {
        count = copyFrom(addition, position - stored, into, offset, length);
      } else if (channel != null) {
        try {
          count = channel.read(ByteBuffer.wrap(into, offset, length), position);
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      } else {
        count = copyFrom(copy, position, into, offset, length);
      }
      position += Math.max(count, 0);
      return count;
    }
  }
}
