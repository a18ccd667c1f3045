package dev.hqlbook.library.bytes;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.BytesValue;
import dev.hqlbook.value.Opaque;
import dev.hqlbook.value.Value;
import java.security.MessageDigest;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.jspecify.annotations.Nullable;

/**
 * The built-ins of {@code import crypto}: secret keys and message authentication codes. See {@code
 * book/library/digests.md}.
 */
public final class Macs {
  private Macs() {}

  private enum Algorithm implements Opaque {
    HMAC_SHA256("HmacSha256", HmacAlgorithms.HMAC_SHA_256),
    HMAC_SHA512("HmacSha512", HmacAlgorithms.HMAC_SHA_512);

    private final String shown;
    private final HmacAlgorithms hmac;

    Algorithm(String shown, HmacAlgorithms hmac) {
      this.shown = shown;
      this.hmac = hmac;
    }

    @Override
    public String show() {
      return shown;
    }
  }

  /** A key. Its octets leave it only inside a code. */
  private static final class SecretKey implements Opaque {
    private final Algorithm algorithm;
    private final byte[] octets;

    SecretKey(Algorithm algorithm, byte[] octets) {
      this.algorithm = algorithm;
      this.octets = octets;
    }

    byte[] sign(byte[] message) {
      return HmacUtils.getInitializedMac(algorithm.hmac, octets).doFinal(message);
    }

    @Override
    public String show() {
      return "SecretKey<" + algorithm.show() + ">(redacted)";
    }

    /** The checker refuses {@code ==} on keys, but generic code may still compare them. */
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof SecretKey that
          && algorithm == that.algorithm
          && MessageDigest.isEqual(octets, that.octets);
    }

    @Override
    public int hashCode() {
      return algorithm.show().hashCode();
    }
  }

  public static Family family() {
    Family family = new Family("Message authentication");
    Type.Named anyAlgorithm = TypeDef.builtIn("MacAlgorithm");
    family.type(anyAlgorithm.def());
    family.type(Types.SECRET_KEY);
    for (Algorithm algorithm : Algorithm.values()) {
      String name = algorithm.show();
      family.type(TypeDef.builtIn(name, anyAlgorithm).def());
      String hash = "SHA-" + name.substring("HmacSha".length());
      family.constant(name + ": " + name, "HMAC with " + hash + ".", algorithm);
    }
    family.function(
        "SecretKey<A: MacAlgorithm>(key: Bytes, algorithm: A): SecretKey<A>",
        "A key for `mac` and `verify_mac`. It never prints, and cannot be stored or compared.",
        Macs::key);
    family
        .function(
            "mac<A>(message: $, key: SecretKey<A>): Bytes",
            "The authentication code (HMAC) of the octets, or of a string's UTF-8.",
            call -> new BytesValue(sign(call, 1)))
        .over("String", "Bytes");
    family
        .function(
            "verify_mac<A>(message: $, tag: Bytes, key: SecretKey<A>): Bool",
            "Whether the tag is the message's `mac`. The comparison takes constant time.",
            call ->
                BoolValue.of(
                    MessageDigest.isEqual(sign(call, 2), EncodingFunctions.octets(call, 1))))
        .over("String", "Bytes");
    return family;
  }

  private static Value key(Call call) {
    byte[] octets = EncodingFunctions.octets(call, 0);
    if (octets.length == 0) {
      throw call.failure(Kind.INVALID_ARGUMENT, "a key holds at least one octet");
    }
    return new SecretKey((Algorithm) call.value(1), octets);
  }

  private static byte[] sign(Call call, int key) {
    return ((SecretKey) call.value(key)).sign(EncodingFunctions.octets(call, 0));
  }
}
