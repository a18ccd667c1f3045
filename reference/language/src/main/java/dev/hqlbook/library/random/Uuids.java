package dev.hqlbook.library.random;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;

/** Makes the UUIDs of RFC 9562, versions 7 and 5. See {@code book/library/random.md}. */
final class Uuids {
  private static final Map<String, String> NAMESPACES =
      Map.of(
          "dns", "6ba7b810-9dad-11d1-80b4-00c04fd430c8",
          "url", "6ba7b811-9dad-11d1-80b4-00c04fd430c8",
          "oid", "6ba7b812-9dad-11d1-80b4-00c04fd430c8",
          "x500", "6ba7b814-9dad-11d1-80b4-00c04fd430c8");

  /** {@code UUID.fromString} alone would take {@code 1-2-3-4-5}. */
  private static final Pattern FORM =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private Uuids() {}

  /** Version 7: the time, a 42-bit counter and 32 random bits. */
  static Value timeOrdered(Call call) {
    long millis = call.run().now().toEpochMilli();
    long count = Draws.nextCount(call.run());
    long random = Draws.ofSite(call).word() >>> 32;
    return uuid(7, millis << 16 | (count >>> 30 & 0xFFF), count << 32 | random);
  }

  /** Version 5: the SHA-1 digest of a namespace and a name. */
  static Value named(Call call) {
    String written = call.string(1);
    String text = NAMESPACES.getOrDefault(written, written);
    if (!FORM.matcher(text).matches()) {
      throw call.failure(
          Kind.INVALID_ARGUMENT,
          "`uuid` needs a namespace that is a UUID or one of \"dns\", \"url\", \"oid\" and"
              + " \"x500\", and "
              + Printer.quoted(written)
              + " is neither");
    }
    UUID namespace = UUID.fromString(text);
    byte[] name = call.string(0).getBytes(StandardCharsets.UTF_8);
    ByteBuffer input = ByteBuffer.allocate(2 * Long.BYTES + name.length);
    input.putLong(namespace.getMostSignificantBits()).putLong(namespace.getLeastSignificantBits());
    ByteBuffer digest = ByteBuffer.wrap(sha1(input.put(name).array()));
    return uuid(5, digest.getLong(), digest.getLong());
  }

  /** Overwrites the version's four bits and the variant's two. */
  private static Value uuid(long version, long high, long low) {
    UUID uuid = new UUID((high & ~0xF000L) | version << 12, (low & -1L >>> 2) | Long.MIN_VALUE);
    return new StringValue(uuid.toString());
  }

  private static byte[] sha1(byte[] input) {
    try {
      return MessageDigest.getInstance("SHA-1").digest(input);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java platform has SHA-1", e);
    }
  }
}
