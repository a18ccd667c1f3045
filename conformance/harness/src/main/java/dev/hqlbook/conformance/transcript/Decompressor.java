package dev.hqlbook.conformance.transcript;

import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import com.github.luben.zstd.util.Native;
import dev.hqlbook.conformance.engine.Bytes;
import dev.hqlbook.conformance.engine.Session;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Decompresses gzip and zstd, for {@code zcat} and {@code zstdcat}. */
enum Decompressor {
  GZIP,
  ZSTD;

  private static final Bytes END = Bytes.of("\0the end of the packed file\0");

  /**
   * Decompresses all members, stopping past the output limit. Both decoders ignore a few trailing
   * bytes, so a sentinel member is appended: it is reached only if the input is intact.
   */
  Bytes unpack(Bytes packed) throws IOException {
    int most = Session.OUTPUT_LIMIT + END.size();
    Bytes plain;
    load();
    try (InputStream in = reading(packed.concat(pack(END)))) {
      plain = Bytes.of(in.readNBytes(most + 1));
    } catch (IOException | RuntimeException e) {
      throw broken();
    }
    if (plain.size() > most) {
      return plain;
    }
    int size = plain.size() - END.size();
    if (packed.isEmpty() || size < 0 || !plain.slice(size, plain.size()).equals(END)) {
      throw broken();
    }
    return plain.slice(0, size);
  }

  Bytes pack(Bytes plain) throws IOException {
    load();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out =
        this == GZIP
            ? new GZIPOutputStream(bytes)
            : new ZstdOutputStream(bytes).setChecksum(true)) {
      out.write(plain.toArray());
    }
    return Bytes.of(bytes.toByteArray());
  }

  private void load() throws IOException {
    try {
      if (this == ZSTD) {
        Native.load();
      }
    } catch (LinkageError e) {
      String folder = System.getProperty("java.io.tmpdir");
      throw new IOException("zstd cannot run from the temporary folder " + folder, e);
    }
  }

  private InputStream reading(Bytes packed) throws IOException {
    InputStream in = new ByteArrayInputStream(packed.toArray());
    return this == GZIP ? new GZIPInputStream(in) : new ZstdInputStream(in);
  }

  private IOException broken() {
    return new IOException("not a whole " + name().toLowerCase(Locale.ROOT) + " file");
  }
}
