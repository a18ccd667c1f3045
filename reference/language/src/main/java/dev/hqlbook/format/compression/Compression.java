package dev.hqlbook.format.compression;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * How a file is compressed. It may hold several gzip members or zstd frames. See {@code
 * book/io/formats.md}.
 */
public enum Compression {
  NONE,
  GZIP,
  ZSTD;

  /** {@code none}, {@code gzip} or {@code zstd}; null for any other name. */
  public static @Nullable Compression named(String name) {
    for (Compression method : values()) {
      if (method.label().equals(name)) {
        return method;
      }
    }
    return null;
  }

  /** What a path's {@code .gz} or {@code .zst} implies, in any letter case. */
  public static Compression ofPath(String path) {
    String name = path.toLowerCase(Locale.ROOT);
    return name.endsWith(".gz") ? GZIP : name.endsWith(".zst") ? ZSTD : NONE;
  }

  /** The compression whose magic number starts with these bytes. Neither start is valid UTF-8. */
  public static Compression ofStart(byte first, byte second) {
    int magic = (first & 0xFF) << 8 | (second & 0xFF);
    return magic == 0x1F8B ? GZIP : magic == 0x28B5 ? ZSTD : NONE;
  }

  /** Its name in programs and rules. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /**
   * A stream that compresses what it is given into {@code out}, as a new member or frame. After a
   * flush, all that was written can be decompressed. Closing it ends the member and flushes {@code
   * out}, but leaves that open, to be synced or to take another member.
   */
  public OutputStream compress(OutputStream out) throws IOException {
    OutputStream kept = new KeptOpen(out);
    return switch (this) {
      case NONE -> kept;
      case GZIP -> new GZIPOutputStream(kept, 1 << 14, /* syncFlush= */ true);
      case ZSTD -> Zstd.compress(kept);
    };
  }

  /**
   * The decompressed bytes of {@code in}; closing them closes it. An input that is empty, cut short
   * or damaged is a {@code Failure} that names {@code origin}.
   */
  public InputStream decompress(String origin, InputStream in) {
    return this == NONE ? in : new DecompressingStream(this, origin, in);
  }

  private static final class KeptOpen extends OutputStream {
    private final OutputStream out;

    KeptOpen(OutputStream out) {
      this.out = out;
    }

    @Override
    public void write(int unit) throws IOException {
      out.write(unit);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      out.write(bytes, offset, length);
    }

    @Override
    public void flush() throws IOException {
      out.flush();
    }

    @Override
    public void close() throws IOException {
      out.flush();
    }
  }
}
