package dev.hqlbook.eval;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A keyed step on values with an {@code impl Eq} agrees with the same step on the plain keys that
 * the impl compares. There are enough keys for hash tables to turn into trees, and for sets and
 * maps to be edited in place of being copied.
 */
class OwnEqualityTest {
  private static final String TYPES =
      """
      type Mod { n : Int }
      impl Eq for Mod { fn eq(self, other: Mod) : Bool = self.n % 97 == other.n % 97 }
      """;

  /** Each uses {@code key} to make a key of an Int, and {@code plain} to get the remainder back. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "xs | map(key) | distinct | map(plain)",
        "xs | group(key) | map(g => Pair(plain(g.key), g.items))",
        "(xs | count_by(key)).values()",
        "xs | approx_distinct_of",
        "xs | join(ys, left = key, right = key, into = (x, y) => [x, y])",
        "xs | anti_join(ys, left = key, right = key)",
        "set_of(xs) == set_of(xs | reverse | map(n => n + 97))",
        "ys | map(y => set_of(xs) | contains(key(y)))",
        "intersection(set_of(xs), set_of(ys)) | size",
        "ys | reduce(set_of(xs), (set, y) => union(set, {key(y)})) | size",
        "ys | reduce(set_of(xs), (set, y) => union({key(y)}, set)) | size",
        "ys | reduce(set_of(xs), (set, y) => difference(set, {key(y)})) | map(plain) | sort",
        "(ys | reduce(xs | count_by(key), (map, y) => map.with(key(y), y))).values()",
        "(ys | reduce(xs | count_by(key), (map, y) => map.without(key(y)))).values()"
      })
  void aKeyedStepAgreesWithPlainKeys(String step) {
    Random random = new Random(step.hashCode());
    String data = "xs = %s\nys = %s\n".formatted(numbers(random, 150), numbers(random, 40));
    String expected = run(data, "Int", "n % 97", "k", step);
    assertEquals(expected, run(data, "Mod", "Mod(n)", "k.n % 97", step));
    assertEquals(expected, run(data, "List<Mod>", "[Mod(n)]", "k[0].n.unwrap_or(0) % 97", step));
  }

  private static String run(String data, String type, String key, String plain, String step) {
    String functions =
        """
        fn key(n: Int) : %1$s = %2$s
        fn plain(k: %1$s) : Int = %3$s
        fn set_of(ns: Seq<Int>) : Set<%1$s> = ns | map(key) | Set
        fn approx_distinct_of(ns: Seq<Int>) : Int = ns | map(key) | approx_distinct
        """;
    return new Session().evaluate(TYPES + data + functions.formatted(type, key, plain) + step);
  }

  private static String numbers(Random random, int count) {
    return random
        .ints(count, 0, 10_000)
        .mapToObj(String::valueOf)
        .collect(Collectors.joining(", ", "[", "]"));
  }
}
