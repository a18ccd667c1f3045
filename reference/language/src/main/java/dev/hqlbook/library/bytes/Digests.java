package dev.hqlbook.library.bytes;

import dev.hqlbook.builtin.Family;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.value.Opaque;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import org.apache.commons.codec.digest.Blake3;
import org.apache.commons.codec.digest.DigestUtils;

/** The built-ins of {@code import crypto.digest}. See {@code book/library/digests.md}. */
public final class Digests {
  private Digests() {}

  private enum Algorithm implements Opaque {
    MD5("Md5"),
    SHA1("Sha1"),
    SHA256("Sha256"),
    SHA512("Sha512"),
    BLAKE3("Blake3");

    private final String shown;

    Algorithm(String shown) {
      this.shown = shown;
    }

    @Override
    public String show() {
      return shown;
    }

    Value digest(byte[] message) {
      byte[] digest =
          switch (this) {
            case MD5 -> DigestUtils.md5(message);
            case SHA1 -> DigestUtils.sha1(message);
            case SHA256 -> DigestUtils.sha256(message);
            case SHA512 -> DigestUtils.sha512(message);
            case BLAKE3 -> Blake3.hash(message);
          };
      return new StringValue(HexFormat.of().formatHex(digest));
    }
  }

  public static Family family() {
    Family family = new Family("Digests");
    family.type(TypeDef.builtIn("DigestAlgorithm").def());
    family.constant("Md5: DigestAlgorithm", "MD5, whose collisions can be forged.", Algorithm.MD5);
    family.constant(
        "Sha1: DigestAlgorithm", "SHA-1, whose collisions can be forged.", Algorithm.SHA1);
    family.constant("Sha256: DigestAlgorithm", "SHA-256.", Algorithm.SHA256);
    family.constant("Sha512: DigestAlgorithm", "SHA-512.", Algorithm.SHA512);
    family.constant("Blake3: DigestAlgorithm", "BLAKE3, of 256 bits.", Algorithm.BLAKE3);
    family
        .function(
            "digest(value: $, as: DigestAlgorithm): String",
            "The hash of the octets, or of a string's UTF-8, in lower-case hex.",
            call -> ((Algorithm) call.value(1)).digest(EncodingFunctions.octets(call, 0)))
        .over("String", "Bytes");
    family.function(
        "canonical(value: Data): String",
        "The value as JSON in one fixed spelling: no spaces, sorted keys and plain numbers.",
        call -> new StringValue(CanonicalJson.of(call.value(0))));
    family.function(
        "fingerprint(value: Data): String",
        "The `Sha256` digest of the value's `canonical` JSON.",
        call ->
            Algorithm.SHA256.digest(
                CanonicalJson.of(call.value(0)).getBytes(StandardCharsets.UTF_8)));
    return family;
  }
}
