package dev.hqlbook.value;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.eval.Session;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KeyTest {
  /** Strings that all have one hash in Java. */
  private static Value colliding(int i) {
    return new StringValue(Integer.toBinaryString(i + 16384).replace("0", "Aa").replace("1", "BB"));
  }

  @Test
  void valuesThatCollideInJavaHaveHashesOfTheirOwn() {
    List<IntFunction<Value>> families =
        List.of(
            KeyTest::colliding,
            i -> new IntValue(((long) i << 32) + i),
            i -> DataRecord.of(Map.of("k", colliding(i))),
            i -> DataRecord.of(Map.of(Printer.bare(colliding(i)), Empty.NULL)),
            i -> new DecimalValue(BigDecimal.valueOf(((long) i << 32) - 31L * i, 1)),
            i -> SetValue.of(List.of(new IntValue(i), new IntValue(40_000 - i))));
    for (IntFunction<Value> family : families) {
      long hashes =
          IntStream.range(0, 16384)
              .map(i -> new Key(family.apply(i)).hashCode())
              .distinct()
              .count();
      assertTrue(hashes > 16380, hashes + " for " + Printer.of(family.apply(1)));
    }
  }

  @Test
  void keysWithOneHashStillHaveAnOrder() {
    // Eight characters are two words, and the second can undo what the first did to the state.
    long start = Hashes.mix(Hashes.mix(1) + 1);
    Key a = new Key(new StringValue(word(1) + word(-Hashes.mix(start + 1))));
    Key b = new Key(new StringValue(word(2) + word(-Hashes.mix(start + 2))));
    assertEquals(a.hash(), b.hash());
    assertNotEquals(0, a.compareTo(b));
    assertEquals(a.compareTo(b), -b.compareTo(a));
  }

  private static String word(long bits) {
    return "" + (char) (bits >>> 48) + (char) (bits >>> 32) + (char) (bits >>> 16) + (char) bits;
  }

  @Test
  void equalNumbersAreOneKey() {
    for (long whole : new long[] {0, 100, -7, 1L << 52}) {
      Key key = new Key(new IntValue(whole));
      assertEquals(0, key.compareTo(new Key(new FloatValue((double) whole))));
      assertEquals(0, key.compareTo(new Key(new DecimalValue(new BigDecimal(whole + ".00")))));
    }
  }

  @Test
  void packedIdsDoNotSpoilTheEstimate() {
    String program = "range(0, 200000) | map(i => i * 4294967296 + i) | approx_distinct";
    assertEquals(200_000, Double.parseDouble(new Session().evaluate(program)), 4000);
  }
}
