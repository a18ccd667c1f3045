package dev.hqlbook.format;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;

/** Turns text of another encoding into UTF-8, which is all that the decoders read. */
final class Encodings {
  private Encodings() {}

  /** Bytes that are not of {@code charset} become bytes that are not UTF-8, in the same place. */
  static InputStream toUtf8(InputStream in, Charset charset) {
    return new Transcoder(in, charset.newDecoder());
  }

  /** An InputStreamReader would drop the good text that shares a buffer with a fault. */
  private static final class Transcoder extends ArrayInputStream {
    private final InputStream in;
    private final CharsetDecoder decoder;
    private final ByteBuffer raw = ByteBuffer.allocate(1 << 14);
    private final CharBuffer chars = CharBuffer.allocate(1 << 15);
    private ByteBuffer ready = ByteBuffer.allocate(0);
    private boolean ended;
    private boolean broken;

    Transcoder(InputStream in, CharsetDecoder decoder) {
      this.in = in;
      this.decoder = decoder;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      while (!ready.hasRemaining()) {
        if (broken) {
          into[offset] = (byte) 0xFF;
          return 1;
        } else if (ended) {
          return -1;
        }
        refill();
      }
      int count = Math.min(length, ready.remaining());
      ready.get(into, offset, count);
      return count;
    }

    private void refill() throws IOException {
      byte[] bytes = new byte[raw.remaining()];
      int count = in.read(bytes);
      ended = count < 0;
      raw.put(bytes, 0, Math.max(count, 0)).flip();
      CoderResult result = decoder.decode(raw, chars.clear(), ended);
      broken = result.isError();
      raw.compact();
      ready = StandardCharsets.UTF_8.encode(chars.flip());
    }
  }
}
