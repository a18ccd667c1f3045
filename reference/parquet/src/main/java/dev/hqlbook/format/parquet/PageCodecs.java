package dev.hqlbook.format.parquet;

import dev.hqlbook.format.compression.Zstd;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.brotli.dec.BrotliInputStream;

/** Page compression without Hadoop: Snappy to write, and every codec in use today to read. */
final class PageCodecs implements CompressionCodecFactory {
  @Override
  public BytesInputCompressor getCompressor(CompressionCodecName codec) {
    SnappyCompressor snappy = new SnappyCompressor();
    return new BytesInputCompressor() {
      @Override
      public BytesInput compress(BytesInput page) throws IOException {
        byte[] plain = bytesOf(page);
        byte[] packed = new byte[snappy.maxCompressedLength(plain.length)];
        int length = snappy.compress(plain, 0, plain.length, packed, 0, packed.length);
        return BytesInput.from(packed, 0, length);
      }

      @Override
      public CompressionCodecName getCodecName() {
        return CompressionCodecName.SNAPPY;
      }

      @Override
      public void release() {}
    };
  }

  @Override
  public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
    return new BytesInputDecompressor() {
      @Override
      public BytesInput decompress(BytesInput page, int size) throws IOException {
        return BytesInput.from(unpack(codec, bytesOf(page), size));
      }

      @Override
      public void decompress(ByteBuffer page, int packedSize, ByteBuffer into, int size)
          throws IOException {
        byte[] packed = new byte[packedSize];
        page.get(packed);
        into.put(unpack(codec, packed, size));
      }

      @Override
      public void release() {}
    };
  }

  @Override
  public void release() {}

  private static byte[] unpack(CompressionCodecName codec, byte[] packed, int size)
      throws IOException {
    if (size == 0) {
      return new byte[0];
    }
    return switch (codec) {
      case UNCOMPRESSED -> packed;
      case SNAPPY -> unpackBlock(new SnappyDecompressor(), packed, size);
      case LZ4_RAW -> unpackBlock(new Lz4Decompressor(), packed, size);
      case GZIP -> unpackStream(new GZIPInputStream(new ByteArrayInputStream(packed)), size);
      case ZSTD -> {
        byte[] plain = new byte[size];
        yield filled(plain, Zstd.decompress(packed, plain));
      }
      case BROTLI -> unpackStream(new BrotliInputStream(new ByteArrayInputStream(packed)), size);
      default ->
          throw new UnsupportedParquetException(
              "its pages are compressed with " + codec + ", which is not supported");
    };
  }

  private static byte[] unpackBlock(Decompressor codec, byte[] packed, int size)
      throws IOException {
    byte[] plain = new byte[size];
    return filled(plain, codec.decompress(packed, 0, packed.length, plain, 0, size));
  }

  private static byte[] filled(byte[] plain, int count) throws IOException {
    if (count != plain.length) {
      throw new IOException("a page is shorter than its header says");
    }
    return plain;
  }

  private static byte[] unpackStream(InputStream plain, int size) throws IOException {
    try (plain) {
      return plain.readNBytes(size);
    }
  }

  private static byte[] bytesOf(BytesInput page) throws IOException {
    return page.toInputStream().readNBytes((int) page.size());
  }
}
