package dev.hqlbook.format.compression;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.format.bytes.ArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import java.util.zip.DataFormatException;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Decompresses a stream, and distinguishes damaged data from an I/O error. See {@code
 * book/io/formats.md}.
 */
final class DecompressingStream extends ArrayInputStream {
  private final Compression method;
  private final String origin;
  private final InputStream in;
  private final Packed packed;
  private @Nullable InputStream unpacked;
  private boolean begun;

  /**
   * The batch that meets damage is lost. Its size is fixed, so that every reader loses the same.
   */
  private final byte[] batch = new byte[1 << 14];

  private int next;
  private int end;

  DecompressingStream(Compression method, String origin, InputStream in) {
    this.method = method;
    this.origin = origin;
    this.in = in;
    this.packed = new Packed();
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (next == end) {
      int count = unpack();
      if (count < 0) {
        return -1;
      }
      next = 0;
      end = count;
    }
    int count = Math.min(length, end - next);
    System.arraycopy(batch, next, into, offset, count);
    next += count;
    return count;
  }

  private int unpack() throws IOException {
    try {
      while (unpacked != null || openMember()) {
        int count = Objects.requireNonNull(unpacked).read(batch);
        if (count >= 0) {
          return count;
        }
        closeMember();
      }
      return -1;
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (IOException e) {
      String cause = packed.ended ? "it is cut short" : "it is damaged, or was never compressed";
      throw new Failure(
          Kind.MALFORMED_DATA, origin + ": not " + method.label() + " data: " + cause);
    }
  }

  private boolean openMember() throws IOException {
    if (!begun && !packed.hasMore()) {
      throw new Failure(
              Kind.MALFORMED_DATA,
              origin + ": not " + method.label() + " data: it is cut short, to 0 bytes")
          .with(Note.HELP, "if it should hold no records, `[] | sink(file(…).end)` makes it whole");
    }
    if (begun && method == Compression.GZIP) {
      skipPadding();
    }
    begun = true;
    if (packed.hasMore()) {
      unpacked = method == Compression.GZIP ? new GzipMember(packed) : Zstd.decompress(packed);
    }
    return unpacked != null;
  }

  /** Skips the zeros with which tapes pad the last block. An appended member may follow them. */
  private void skipPadding() {
    while (packed.hasMore() && packed.buffer[packed.next] == 0) {
      packed.next++;
    }
  }

  private void closeMember() throws IOException {
    if (unpacked != null) {
      unpacked.close();
      unpacked = null;
    }
  }

  @Override
  public void close() throws IOException {
    closeMember();
    in.close();
  }

  /**
   * Reads exactly one gzip member. The JDK's stream would go on to the next, and treat one that is
   * damaged or has not arrived yet as the end of the data.
   */
  private static final class GzipMember extends GZIPInputStream {
    private static final int TRAILER_BYTES = 8;
    private final Packed packed;

    GzipMember(Packed packed) throws IOException {
      super(packed, 1 << 16);
      this.packed = packed;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      try {
        while (!inf.finished()) {
          if (inf.needsInput()) {
            fill();
          }
          int count = inf.inflate(into, offset, length);
          if (count > 0) {
            crc.update(into, offset, count);
            return count;
          }
        }
      } catch (DataFormatException e) {
        throw new IOException(e);
      }
      packed.next -= inf.getRemaining();
      ByteBuffer trailer =
          ByteBuffer.wrap(packed.readNBytes(TRAILER_BYTES)).order(ByteOrder.LITTLE_ENDIAN);
      if (trailer.remaining() < TRAILER_BYTES
          || trailer.getInt() != (int) crc.getValue()
          || trailer.getInt() != (int) inf.getBytesWritten()) {
        throw new IOException("the checksum or the length differs");
      }
      return -1;
    }
  }

  /** The compressed bytes. I/O errors are unchecked, so that they pass through the library. */
  private final class Packed extends ArrayInputStream {
    private final byte[] buffer = new byte[1 << 16];
    private int next;
    private int end;
    private boolean ended;

    boolean hasMore() {
      try {
        while (next == end && !ended) {
          int count = in.read(buffer);
          ended = count < 0;
          next = ended ? next : 0;
          end = ended ? end : count;
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return next < end;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
      if (length > 0 && !hasMore()) {
        return -1;
      }
      int count = Math.min(length, end - next);
      System.arraycopy(buffer, next, into, offset, count);
      next += count;
      return count;
    }
  }
}
