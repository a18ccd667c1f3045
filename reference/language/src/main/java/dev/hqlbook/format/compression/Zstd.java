package dev.hqlbook.format.compression;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import com.github.luben.zstd.util.Native;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.format.bytes.ArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** The zstd streams, in a class of their own so that the native library loads only for them. */
public final class Zstd {
  private Zstd() {}

  static OutputStream compress(OutputStream out) throws IOException {
    load();
    return new ZstdOutputStreamNoFinalizer(out).setChecksum(true);
  }

  /** Closing the result leaves {@code in} open. */
  static InputStream decompress(InputStream in) {
    load();
    return new Frames(in);
  }

  /** Decompresses whole frames at once, with no window limit, and returns the number of bytes. */
  public static int decompress(byte[] packed, byte[] plain) {
    load();
    try (ZstdDecompressCtx context = new ZstdDecompressCtx()) {
      return context.decompressByteArray(plain, 0, plain.length, packed, 0, packed.length);
    }
  }

  /** Loads the native library first, since a class whose initializer fails can never be used. */
  private static void load() {
    try {
      Native.load();
    } catch (LinkageError e) {
      throw new Failure(
          Kind.IO_FAILURE,
          ("zstd cannot run from the temporary folder " + System.getProperty("java.io.tmpdir"))
              + "; name another with HQL_JAVA_OPTIONS=-Djava.io.tmpdir=FOLDER");
    }
  }

  /** Reads zstd frames. The library's stream would treat a truncated later frame as the end. */
  private static final class Frames extends ArrayInputStream {
    private static final int BUFFER_BYTES = 1 << 16;

    private final InputStream in;
    private final ZstdDecompressCtx context = new ZstdDecompressCtx();
    private final byte[] arrived = new byte[BUFFER_BYTES];
    private final ByteBuffer packed = ByteBuffer.allocateDirect(BUFFER_BYTES).flip();
    private final ByteBuffer plain = ByteBuffer.allocateDirect(BUFFER_BYTES).flip();
    private boolean betweenFrames = true;

    Frames(InputStream in) {
      this.in = in;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      while (!plain.hasRemaining()) {
        // After a full buffer of output, the context may hold more.
        boolean drained = betweenFrames || plain.limit() < BUFFER_BYTES;
        if (drained && !packed.hasRemaining() && !refill()) {
          return -1;
        }
        try {
          betweenFrames = context.decompressDirectByteBufferStream(plain.clear(), packed);
        } catch (ZstdException e) {
          throw new IOException(e);
        } finally {
          plain.flip();
        }
      }
      int count = Math.min(length, plain.remaining());
      plain.get(into, offset, count);
      return count;
    }

    private boolean refill() throws IOException {
      int count = in.read(arrived);
      if (count < 0 && !betweenFrames) {
        throw new EOFException();
      }
      packed.clear().put(arrived, 0, Math.max(count, 0)).flip();
      return count >= 0;
    }

    @Override
    public void close() {
      context.close();
    }
  }
}
