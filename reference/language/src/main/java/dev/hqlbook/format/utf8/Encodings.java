package dev.hqlbook.format.utf8;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.format.bytes.ArrayInputStream;
import dev.hqlbook.value.Printer;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;

/**
 * Transcodes between UTF-8, which the codecs use, and other encodings ({@code
 * book/io/saved-files.md}).
 */
public final class Encodings {
  private Encodings() {}

  /**
   * A stream that takes UTF-8, in writes of whole characters, and gives {@code out} the same text
   * in {@code charset}. A write that holds a character with no place there fails as a whole.
   */
  public static OutputStream fromUtf8(OutputStream out, Charset charset) {
    CharsetEncoder encoder = charset.newEncoder();
    return new FilterOutputStream(out) {
      @Override
      public void write(int unit) throws IOException {
        write(new byte[] {(byte) unit}, 0, 1);
      }

      @Override
      public void write(byte[] utf8, int offset, int length) throws IOException {
        CharBuffer text = StandardCharsets.UTF_8.decode(ByteBuffer.wrap(utf8, offset, length));
        byte[] bytes = new byte[(int) (text.length() * encoder.maxBytesPerChar()) + 8];
        ByteBuffer encoded = ByteBuffer.wrap(bytes);
        if (encoder.encode(text, encoded, false).isError()) {
          String lost = Character.toString(Character.codePointAt(text, 0));
          throw new Failure(
              Kind.INVALID_ARGUMENT, Printer.quoted(lost) + " has no place in " + charset.name());
        }
        out.write(bytes, 0, encoded.position());
      }
    };
  }

  /** Transcodes to UTF-8. Invalid input becomes invalid UTF-8 at the same place in the text. */
  public static InputStream toUtf8(InputStream in, Charset charset) {
    return new Transcoder(in, charset.newDecoder());
  }

  /**
   * Decodes by hand, because an InputStreamReader drops valid text that is buffered before an
   * error.
   */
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
