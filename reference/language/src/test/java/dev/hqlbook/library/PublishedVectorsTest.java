package dev.hqlbook.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.hqlbook.eval.Session;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

/** Encodings, digests and MACs give the answers of their standards. */
class PublishedVectorsTest {
  private static final String IMPORTS = "import encoding\nimport crypto\nimport crypto.digest\n";

  private final Session session = new Session();

  @Test
  void rfc4648() {
    assertEncodings("", "", "");
    assertEncodings("f", "Zg==", "66");
    assertEncodings("fo", "Zm8=", "666F");
    assertEncodings("foo", "Zm9v", "666F6F");
    assertEncodings("foob", "Zm9vYg==", "666F6F62");
    assertEncodings("fooba", "Zm9vYmE=", "666F6F6261");
    assertEncodings("foobar", "Zm9vYmFy", "666F6F626172");
  }

  @Test
  void rfc1321() {
    assertText("d41d8cd98f00b204e9800998ecf8427e", "\"\".digest(Md5)");
    assertText("0cc175b9c0f1b6a831c399e269772661", "\"a\".digest(Md5)");
    assertText("900150983cd24fb0d6963f7d28e17f72", "\"abc\".digest(Md5)");
    assertText("f96b697d7cb7938d525a2f31aaf161d0", "\"message digest\".digest(Md5)");
    assertText("c3fcd3d76192e4007dfb496cca67e13b", "\"abcdefghijklmnopqrstuvwxyz\".digest(Md5)");
    assertText(
        "d174ab98d277d9f5a5611c2c9f419d9f",
        "\"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789\".digest(Md5)");
    assertText("57edf4a22be3c955ac49da2e2107b67a", "\"1234567890\".repeat(8).digest(Md5)");
  }

  /** The RFC gives only the first 128 bits of its fifth case. */
  @Test
  void rfc4231() {
    assertMacs(
        "0b".repeat(20),
        hex("Hi There"),
        "b0344c61d8db38535ca8afceaf0bf12b881dc200c9833da726e9376c2e32cff7",
        "87aa7cdea5ef619d4ff0b4241a1d6cb02379f4e2ce4ec2787ad0b30545e17cde"
            + "daa833b7d6b8a702038b274eaea3f4e4be9d914eeb61f1702e696c203a126854");
    assertMacs(
        hex("Jefe"),
        hex("what do ya want for nothing?"),
        "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843",
        "164b7a7bfcf819e2e395fbe73b56e0a387bd64222e831fd610270cd7ea250554"
            + "9758bf75c05a994a6d034f65f8f0e6fdcaeab1a34d4a6b4b636e070a38bce737");
    assertMacs(
        "aa".repeat(20),
        "dd".repeat(50),
        "773ea91e36800e46854db8ebd09181a72959098b3ef8c122d9635514ced565fe",
        "fa73b0089d56a284efb0f0756c890be9b1b5dbdd8ee81a3655f83e33b2279d39"
            + "bf3e848279a722c806b485a47e67c807b946a337bee8942674278859e13292fb");
    assertMacs(
        "0102030405060708090a0b0c0d0e0f10111213141516171819",
        "cd".repeat(50),
        "82558a389a443c0ea4cc819899f2083a85f0faa3e578f8077a2e3ff46729665b",
        "b0ba465637458c6990e5a8c5f61d4af7e576d97ff94b872de76f8050361ee3db"
            + "a91ca5c11aa25eb4d679275cc5788063a5f19741120c4f2de2adebeb10a298dd");
    assertMacs(
        "0c".repeat(20),
        hex("Test With Truncation"),
        "a3b6167473100ee06e0c796c2955552b",
        "415fad6271580a531d4179bc891d87a6");
    assertMacs(
        "aa".repeat(131),
        hex("Test Using Larger Than Block-Size Key - Hash Key First"),
        "60e431591ee0b67f0d8a26aacbf5b77f8e0bc6213728c5140546040f0ee37f54",
        "80b24263c7c1a3ebb71493c1dd7be8b49b46d1f41b4aeec1121b013783f8f352"
            + "6b56d037e05f2598bd0fd2215d6a1e5295e64f73f63f0aec8b915a985d786598");
    assertMacs(
        "aa".repeat(131),
        hex(
            "This is a test using a larger than block-size key and a larger than block-si"
                + "ze data. The key needs to be hashed before being used by the HMAC algorithm."),
        "9b09ffa71b942fcb27635fbcd5b0e944bfdc63644f0713938a7f51535c3a35e2",
        "e37b6a775dc87dbaa4dfa9f96e5e3ffddebd71f8867289865df5a32d20cdc944"
            + "b6022cac3c4982b10d5eeb55c3e4de15134676fb6de0446065c97440fa8c6a58");
  }

  /** Lengths around the edges of blocks, chunks and subtrees. The digests are from b3sum. */
  @Test
  void blake3() {
    assertBlake3(0, "af1349b9f5f9a1a6a0404dea36dcc9499bcb25c9adc112b7cc9a93cae41f3262");
    assertBlake3(1, "2d3adedff11b61f14c886e35afa036736dcd87a74d27b5c1510225d0f592e213");
    assertBlake3(63, "e9bc37a594daad83be9470df7f7b3798297c3d834ce80ba85d6e207627b7db7b");
    assertBlake3(64, "4eed7141ea4a5cd4b788606bd23f46e212af9cacebacdc7d1f4c6dc7f2511b98");
    assertBlake3(65, "de1e5fa0be70df6d2be8fffd0e99ceaa8eb6e8c93a63f2d8d1c30ecb6b263dee");
    assertBlake3(1023, "10108970eeda3eb932baac1428c7a2163b0e924c9a9e25b35bba72b28f70bd11");
    assertBlake3(1024, "42214739f095a406f3fc83deb889744ac00df831c10daa55189b5d121c855af7");
    assertBlake3(1025, "d00278ae47eb27b34faecf67b4fe263f82d5412916c1ffd97c8cb7fb814b8444");
    assertBlake3(2048, "e776b6028c7cd22a4d0ba182a8bf62205d2ef576467e838ed6f2529b85fba24a");
    assertBlake3(2049, "5f4d72f40d7a5f82b15ca2b2e44b1de3c2ef86c426c95c1af0b6879522563030");
    assertBlake3(3073, "7124b49501012f81cc7f11ca069ec9226cecb8a2c850cfe644e327d22d3e1cd3");
    assertBlake3(8193, "bab6c09cb8ce8cf459261398d2e7aef35700bf488116ceb94a36d0f5f1b7bc3b");
    assertBlake3(31744, "62b6960e1a44bcc1eb1a611a8d6235b6b4b78f32e7abc4fb4c6cdcce94895c47");
    assertBlake3(102400, "bc3e3d41a1146b069abffad3c0d44860cf664390afce4d9661f7902e7943e085");
  }

  private void assertEncodings(String text, String base64, String base16) {
    assertText(base64, "\"%s\".encode(Base64)".formatted(text));
    assertText(text, "\"%s\".decode(Base64)".formatted(base64));
    assertText(base16, "\"%s\".encode(Hex).upper()".formatted(text));
    assertText(text, "\"%s\".decode(Hex)".formatted(base16));
  }

  private void assertMacs(String key, String message, String sha256, String sha512) {
    String program = "Bytes(\"%s\", Hex).mac(SecretKey(Bytes(\"%s\", Hex), %s))[:%d].encode(Hex)";
    assertText(sha256, program.formatted(message, key, "HmacSha256", sha256.length() / 2));
    assertText(sha512, program.formatted(message, key, "HmacSha512", sha512.length() / 2));
  }

  private void assertBlake3(int length, String digest) {
    byte[] input = new byte[length];
    for (int i = 0; i < length; i++) {
      input[i] = (byte) (i % 251);
    }
    assertText(
        digest, "Bytes(\"%s\", Hex).digest(Blake3)".formatted(HexFormat.of().formatHex(input)));
  }

  private void assertText(String expected, String program) {
    assertEquals('"' + expected + '"', session.evaluate(IMPORTS + program));
  }

  private static String hex(String text) {
    return HexFormat.of().formatHex(text.getBytes(UTF_8));
  }
}
