package dev.hqlbook.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hqlbook.plan.PipelineCase;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Generates pipelines of joins, sorts and groups, over keys that are equal in unusual ways. */
final class ShuffleCase {
  private static final List<String> JSON_KEYS =
      List.of(
          "1", "1.0", "7", "1250", "1.25", "\"7\"", "\"a\"", "true", "null", "[1]", "{\"z\":1}");
  private static final List<String> CELLS =
      List.of("1", "01", "7", "7.0", "1.250", "a", "TRUE", "", "\"x\ny\"");
  private static final String ON = "left = l => l.k, right = r => r.k";
  private static final String PAIR = ", into = (l, r) => {l: l, r: r})";

  private static final List<String> JOINS =
      List.of(
          "join(OTHER, " + ON + PAIR,
          "join(OTHER, " + ON + ", on = (l, r) => l.n < r.n" + PAIR,
          "left_join(OTHER, " + ON + PAIR,
          "right_join(OTHER, " + ON + PAIR,
          "full_join(OTHER, " + ON + PAIR,
          "full_join(OTHER, " + ON + ", on = (l, r) => l.n > r.n" + PAIR,
          "semi_join(OTHER, " + ON + ")",
          "anti_join(OTHER, " + ON + ")",
          "join(OTHER, on = (l, r) => l.n == r.n" + PAIR);

  private static final List<String> STEPS =
      List.of(
          "filter(r => r.n > 3)",
          "distinct",
          "sort(r => r.n)",
          "sort(r => r.k)",
          "sort(r => [desc(r.n), r.id])",
          "map(r => {k: r.k, n: r.n}) | distinct",
          "group(r => r.k) | map(g => {k: g.key, n: g.items | size})",
          "group(r => r.n) | sort(g => g.items | size) | map(g => {n: g.key, k: g.items | map(r => r.k) | first})",
          "group(r => r.n) | flat_map(g => g.items)");

  private static final List<String> ENDINGS =
      List.of(
          "",
          "| sink(stdout, Json)",
          "| sink(stdout, Yaml)",
          "| take(4)",
          "| top_k(3, r => r.k)",
          "| max_by(r => r.n)",
          "| enumerate | sink(stdout, Hql)");

  private ShuffleCase() {}

  static PipelineCase of(long seed) {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    Map<String, byte[]> files = new TreeMap<>();
    String left = read(random, "left", files);
    String right = read(random, "right", files) + steps(random, 1);
    boolean named = random.nextBoolean();
    String join =
        random.nextInt(4) == 0
            ? ""
            : " | " + pick(random, JOINS).replace("OTHER", named ? "others" : right);
    String program =
        (named ? "others = " + right + "\n" : "")
            + left
            + steps(random, 2)
            + join
            + " "
            + pick(random, ENDINGS);
    return new PipelineCase(program, files);
  }

  private static String steps(Random random, int most) {
    StringBuilder steps = new StringBuilder();
    for (int i = random.nextInt(most + 1); i > 0; i--) {
      steps.append(" | ").append(pick(random, STEPS));
    }
    return steps.toString();
  }

  private static String read(Random random, String stem, Map<String, byte[]> files) {
    boolean csv = random.nextBoolean();
    List<String> all = csv ? CELLS : JSON_KEYS;
    List<String> keys = all.subList(0, 2 + random.nextInt(all.size() - 1));
    StringBuilder text = new StringBuilder(csv ? "n,k,id\n" : "");
    for (int id = random.nextInt(40); id >= 0; id--) {
      String row = csv ? "%d,%s,%d\n" : "{\"n\":%d,\"k\":%s,\"id\":%d}\n";
      text.append(row.formatted(random.nextInt(9), pick(random, keys), id / 2));
    }
    String name = stem + (csv ? ".csv" : ".jsonl");
    files.put(name, text.toString().getBytes(UTF_8));
    return "source(file(\"" + name + "\"))";
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
