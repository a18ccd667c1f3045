package dev.hqlbook.value;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A sequence of octets. See {@code book/library/bytes.md}. */
public final class BytesValue implements Scalar, Comparable<BytesValue> {
  private final byte[] octets;

  /** Takes ownership of {@code octets}. */
  public BytesValue(byte[] octets) {
    this.octets = octets;
  }

  /** The octets themselves, which the caller must not change. */
  public byte[] value() {
    return octets;
  }

  /** The octets from one position up to another. A negative position counts from the end. */
  public BytesValue slice(long start, long end) {
    int from = clamp(start);
    return new BytesValue(Arrays.copyOfRange(octets, from, Math.max(from, clamp(end))));
  }

  private int clamp(long position) {
    long fromStart = position < 0 ? position + octets.length : position;
    return (int) Math.max(0, Math.min(octets.length, fromStart));
  }

  /** The text that the octets are in UTF-8, or null if they are not valid UTF-8. */
  public @Nullable StringValue asUtf8() {
    try {
      return new StringValue(
          StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(octets)).toString());
    } catch (CharacterCodingException malformed) {
      return null;
    }
  }

  /** The printed form, which is not what formats write. */
  String printed() {
    return "0x" + HexFormat.of().formatHex(octets);
  }

  /** Base64, as formats write it. */
  @Override
  public String text() {
    return Base64.getEncoder().encodeToString(octets);
  }

  @Override
  public Kind scalarKind() {
    return Kind.BYTES;
  }

  @Override
  public int compareTo(BytesValue other) {
    return Arrays.compareUnsigned(octets, other.octets);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof BytesValue that && Arrays.equals(octets, that.octets);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(octets);
  }
}
