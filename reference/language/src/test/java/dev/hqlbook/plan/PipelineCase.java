package dev.hqlbook.plan;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/**
 * A generated pipeline and its files, for comparing an engine with the reference. Some files are
 * damaged, and some steps fail on some elements.
 */
public record PipelineCase(String program, Map<String, byte[]> files) {
  private static final String PRELUDE =
      """
      import io.fs
      type Row : Data { k : String, n : Int, x : Float, t? : String }
      type Kind : Data { k : String, weight : Int }
      fn half(r: Row): Int { r.n / 2 }
      floor_n = 3
      """;

  private static final List<String> KEEPING =
      List.of(
          "filter(r => r.n > floor_n)",
          "filter(r => r.k != \"b\" and r.x < 900)",
          "filter(r => 60 / (r.n - 37) != 5)",
          "filter(r => half(r) != 4)",
          "filter(r => r.t == \"plain\" or r.n < 20)",
          "filter(.t.contains(\"a\") or .n / 2 == 4)",
          "drop(3)",
          "drop_while(r => r.n < 9)",
          "take(12)",
          "take(0)",
          "take_while(r => r.n != 11)",
          "distinct",
          "flat_map(r => range(0, r.n - r.n / 3 * 3) | map(i => r))",
          "map(r => r)",
          "sort(r => r.n)",
          "sort(r => 100 / (r.n - 36))",
          "top_k(5, r => r.x)",
          "reverse",
          "semi_join(kinds, left = r => r.k, right = w => w.k)");

  private static final List<String> AGGREGATES =
      List.of(
          "g.items | size",
          "g.items | map(r => r.x) | sum",
          "g.items | map(r => r.n) | sum",
          "g.items | map(r => r.n * 230584300921369395) | sum",
          "g.items | map(r => 100 / (r.n - 35)) | filter(v => 7 / (v + 4) != 1) | max",
          "g.items | map(r => r.x) | average",
          "g.items | map(r => r.n) | min",
          "g.items | map(r => r.t) | distinct | size",
          "g.items | filter(r => r.n > 20) | map(half) | take(2)",
          "g.items | any(r => 9 / (r.n - 34) == 0)",
          "g.items | max_by(r => r.x)",
          "g.items | first",
          "g.items | count_by(r => r.n > 10)",
          "10 / ((g.items | size) - 3)",
          "(g.items | map(r => 1 / (r.n - r.n)) | sum) given (g.items | size) > 99 otherwise 0",
          "g.items | take(floor_n - 4) | size",
          "g.items | filter(r => r.k == g.key) | size");

  private static final List<String> ENDINGS =
      List.of(
          "",
          "| size",
          "| map(r => r.x) | sum",
          "| map(r => r.n * 115292150460684697) | sum",
          "| map(r => r.x) | variance",
          "| map(r => r.x) | max",
          "| map(r => 50 / (r.n - 33)) | map(v => 9 / (v + 2)) | histogram(2)",
          "| count_by(r => {k: r.k, big: r.n > 20})",
          "| min_by(r => r.n)",
          "| map(r => r.n) | top_k(4)",
          "| find(r => 8 / (r.n - 32) == 1)",
          "| to_map(r => r.x, r => r.k)",
          "| sort(r => r.x) | map(r => {q: 40 / (r.n - 39)} given r.n != 7 otherwise {other: 1})",
          "| map(r => {k: r.k, q: 40 / (r.n - 31)})",
          "| map(r => {k: r.k, q: 40 / (r.n - 31), t: r.t})",
          "| map(r => r.n) | collect(4)",
          "| join(kinds, left = r => r.k, right = w => w.k, into = (r, w) => {v: w.weight / (r.n - 30)})",
          "| zip(range(0, 9))");

  private static final List<String> UNTYPED =
      List.of(
          "",
          "| size",
          "| filter(r => r.k == \"a\")",
          "| filter(r => r.n > 20) | map(r => {k: r.k, deep: r.more})",
          "| map(r => r.get(\"t\")) | somes",
          "| count_by(r => r.k)",
          "| map(r => r.n) | max",
          "| map(r => r.t) | min",
          "| top_k(3, r => r.n) | map(r => {n: r.n, t: r.t})",
          "| sort(r => r.n) | map(r => {k: r.k, n: r.n})",
          "| sort(r => r.t) | map(r => {q: 40 / (r.n.to_int().unwrap_or(1) - 31), k: r.k})",
          "| map(.x / 7 given .n > 25 otherwise .n) | sum",
          "| map(r => r.x.to_float()) | somes | sum",
          "| filter(.n * 2 > 41 and .t.starts_with(\"p\")) | map({k: .k + \"!\", q: 40 / (.n - 31)})",
          "| map(.x * .n) | sum",
          "| map(.x) | average",
          "| map(.t) | sum",
          "| map(.n) | min",
          "| map(. | with(\"half\", .n / 2))",
          "| sort(desc(.n % 7)) | map({size: .t | size, start: .t[:2]})",
          "| group(.k) | map({k: .key, x: .items | map(.x) | sum, n: .items | map(.n / 3) | average})",
          "| group(.K) | map({k: .key, top: .items | map(.N) | max})",
          "| filter(.mroe == none) | map({k: .k, t: .T})",
          "| take(2) | map(.X)",
          "| validate(Row) | errs",
          "| Row | filter(r => r.n > 9) | map(r => r.x)",
          "| group(r => r.t) | map(g => {t: g.key, top: g.items | map(r => r.n) | max})");

  private static final List<String> SINKS =
      List.of(
          "sink(stdout, Json)",
          "sink(stdout, Csv)",
          "sink(stdout, Yaml)",
          "sink(stdout, Lines)",
          "sink(file(\"out.jsonl\"))",
          "sink(file(\"out.csv.gz\"))");

  /** The files that a program may write. */
  public static final List<String> OUTPUTS = List.of("out.jsonl", "out.csv.gz");

  public static PipelineCase of(long seed) {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    Map<String, byte[]> files = new TreeMap<>();
    files.put("kinds.csv", "k,weight\na,70\nc,90\nc,50\n".getBytes(StandardCharsets.UTF_8));
    String format = pick(random, List.of("jsonl", "jsonl", "json", "array", "csv", "csv", "yaml"));
    String endpoint = PipelineFiles.add(random, format, files);
    boolean spreads = format.equals("array") && random.nextBoolean();
    if (format.equals("array") && !spreads) {
      endpoint = endpoint.replace(", Json", "") + ", Json(members = true)";
    }
    String read = pick(random, List.of("source", "tap")) + "(" + endpoint + ")";
    String head =
        (read.startsWith("tap") ? read + " | finite" : read)
            + (spreads ? " | of_type(List) | emit" : "");
    StringBuilder program = new StringBuilder(PRELUDE);
    program.append("kinds : Seq<Kind> = source(file(\"kinds.csv\"))\n");
    String steps;
    if (random.nextInt(3) == 0) {
      program.append(head);
      steps = pick(random, UNTYPED);
    } else {
      program.append(
          read.startsWith("source") && !spreads && random.nextBoolean()
              ? "rows : Seq<Row> = " + read + "\nrows"
              : head + " | Row");
      steps = typedSteps(random);
    }
    program.append('\n').append("  ").append(steps);
    boolean givesMany =
        !steps.matches(
            "(?s).*\\| (size|sum|average|variance|max|min|(histogram|count_by|min_by|find|to_map)\\([^|]*)");
    if (givesMany && random.nextInt(4) > 0) {
      program.append("\n  | ").append(pick(random, SINKS));
    }
    return new PipelineCase(program.toString(), files);
  }

  private static String typedSteps(Random random) {
    StringBuilder steps = new StringBuilder();
    for (int i = random.nextInt(3); i > 0; i--) {
      steps.append("| ").append(pick(random, KEEPING)).append("\n  ");
    }
    if (random.nextInt(3) > 0) {
      return steps + pick(random, ENDINGS);
    }
    steps
        .append("| group(r => ")
        .append(pick(random, List.of("r.k", "r.k", "r.t", "r.n", "7 / (r.n - 38)")))
        .append(")\n  ");
    if (random.nextInt(3) == 0) {
      steps.append(
          pick(
              random,
              List.of("| filter(g => (g.items | size) > 1)", "| sort(g => g.items | size)")));
    }
    return steps
        + "| map(g => {key: g.key, a: "
        + pick(random, AGGREGATES)
        + ", b: "
        + pick(random, AGGREGATES)
        + "})";
  }

  static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
