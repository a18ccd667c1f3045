package dev.hqlbook.format.catalog;

import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded random Data, rich in what the formats treat specially. */
public final class Samples {
  private static final List<String> FRAGMENTS =
      List.of(
          "a", "b", "key", " ", "  ", ",", ";", "|", "\t", "\"", "'", "\\", "\n", "\r", "\r\n", ":",
          ": ", "#", " #", "-", "- ", "---", "...", "?", "*", "&", "!", "%", "@", "[", "}", "<<",
          "~", "null", "true", "7", "007", "1.5", "1e3", "0x1F", ".inf", "=", "é", "日本", "🙂",
          "\u0001", "\u007F", "\u0085", "\u00A0", "\u2028", "\uFEFF", "\uFFFF");
  private static final List<String> KEYS = List.of("id", "name", "tags", "é", "a b", "");

  public final Random random;

  public Samples(long seed) {
    random = new Random(seed);
  }

  public <T> List<T> upTo(int most, Supplier<T> each) {
    return Stream.generate(each).limit(random.nextInt(most + 1)).toList();
  }

  public <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  public String text() {
    return String.join("", upTo(4, () -> pick(FRAGMENTS)));
  }

  public Value value(int depth) {
    return switch (random.nextInt(depth > 0 ? 9 : 6)) {
      case 0 -> pick(List.of(Empty.NULL, BoolValue.TRUE, BoolValue.FALSE));
      case 1 -> new IntValue(random.nextLong() >> random.nextInt(64));
      case 2 -> new DecimalValue(decimal());
      case 3, 4, 5 -> new StringValue(text());
      case 6 -> new ListValue(upTo(3, () -> value(depth - 1)));
      default -> record(depth - 1);
    };
  }

  public DataRecord record(int depth) {
    Map<String, Value> entries = new HashMap<>();
    for (String key : upTo(5, () -> random.nextInt(6) == 0 ? text() : pick(KEYS))) {
      entries.put(key, value(depth));
    }
    return DataRecord.of(entries);
  }

  /** The bytes with one of them changed, added or dropped, or with their end cut off. */
  byte[] damaged(byte[] bytes) {
    if (bytes.length == 0) {
      return bytes;
    }
    int at = random.nextInt(bytes.length);
    int added = random.nextInt(2);
    int from = random.nextInt(8) == 0 ? bytes.length : at + random.nextInt(2);
    byte[] changed = Arrays.copyOf(bytes, at + added + bytes.length - from);
    if (added == 1) {
      changed[at] = (byte) "\"\\,:{}[]\n\r e-0x\u0001\u00C0\u00ED\u00FF".charAt(random.nextInt(19));
    }
    System.arraycopy(bytes, from, changed, at + added, bytes.length - from);
    return changed;
  }

  private BigDecimal decimal() {
    BigInteger digits = new BigInteger(1 + random.nextInt(120), random);
    return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), random.nextInt(30));
  }

  /** YAML documents with a tag in each place that can have one. */
  public static List<String> taggedYaml() {
    return List.of(
        "a: !T x\n",
        "a: !T ''\n",
        "a: !T 'true'\n",
        "a: !T 0x1F\n",
        "a: !T false\n",
        "a: !!python/name:m.f\n",
        "a: !T []\n",
        "a: !T {}\n",
        "a: !T\n- 1\n",
        "a:\n- !T 1\n",
        "a:\n- !T\n  b: 1\n",
        "!T a: 1\n",
        "!T\na: 1\n",
        "!T\n- 1\n",
        "!T 5\n",
        "a: !<tag:example.org,2024:t> x\n",
        "a: !caf%C3%A9 x\n");
  }
}
