package dev.hqlbook.conformance.port;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Seeded random bytes, cut at random places. */
class FramingFuzzTest {
  private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 3000);

  private final Random random = new Random(Long.getLong("fuzz.seed", 5));

  private InputStream inPieces(byte[] bytes) {
    return new ByteArrayInputStream(bytes) {
      @Override
      public synchronized int read(byte[] buffer, int offset, int length) {
        return super.read(buffer, offset, Math.min(length, 1 + random.nextInt(6)));
      }
    };
  }

  private String randomText(String alphabet) {
    int[] letters = alphabet.codePoints().toArray();
    StringBuilder text = new StringBuilder();
    random
        .ints(random.nextInt(30), 0, letters.length)
        .forEach(i -> text.appendCodePoint(letters[i]));
    return text.toString();
  }

  @Test
  void linesAreThoseOfASplitHoweverTheBytesArrive() throws IOException {
    for (int round = 0; round < ROUNDS; round++) {
      checkLines(randomText("aaÿ\0\r\n"), random.nextInt(10));
    }
  }

  private void checkLines(String text, int limit) throws IOException {
    LineReader reader = new LineReader(inPieces(text.getBytes(ISO_8859_1)), limit);
    String[] pieces = text.split("\n", -1);
    for (int i = 0; i < pieces.length; i++) {
      String line = pieces[i].replaceFirst("\r\\z", "");
      if (line.length() > limit) {
        assertThrows(LineReader.TooLong.class, reader::next, text);
        return;
      }
      assertEquals(
          i < pieces.length - 1 ? Optional.of(line) : Optional.empty(),
          reader.next().map(bytes -> new String(bytes, ISO_8859_1)));
    }
  }

  @Test
  void anyTextSurvivesAsOneLine() throws IOException {
    for (int round = 0; round < ROUNDS; round++) {
      TextNode data = new TextNode(randomText("a\"\\\0\r\n\u2028é日🐦"));
      String line = new String(Packets.success(new IntNode(round), data), UTF_8) + "\n";
      byte[] read = new LineReader(inPieces(line.getBytes(UTF_8)), 1000).next().orElseThrow();
      assertEquals(new Reply.Ok(data), Packets.reply(read, round));
    }
  }

  @Test
  void aDamagedReplyIsInvalidUnlessOnlyItsDataChanged() throws IOException {
    byte[] good = Packets.success(new IntNode(7), new TextNode("heron"));
    int data = new String(good, UTF_8).indexOf("heron");
    for (int round = 0; round < ROUNDS; round++) {
      byte[] damaged = good.clone();
      int at = random.nextInt(damaged.length);
      damaged[at] = (byte) (damaged[at] + 1 + random.nextInt(255));
      boolean invalid =
          Packets.reply(damaged, 7) instanceof Reply.Failed failed
              && failed.error() == PortError.INVALID_PROTOCOL;
      assertTrue(invalid || (at >= data && at < data + 5), new String(damaged, ISO_8859_1));
    }
  }
}
