package dev.hqlbook.tools.bench;

import dev.hqlbook.tools.bench.Target.Ahead;
import dev.hqlbook.tools.bench.Target.Within;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What is measured, at one size. Each peer gets the quickest plain way that we know. */
final class Workloads {
  private static final String RULE =
      """
      {
        "sql": "SELECT `user`, amount FROM events WHERE event = 'purchase'",
        "actions": [{"file": {
          "path": "out/purchases.csv", "fileType": "csv", "format": "delimited",
          "hasHeader": true, "rollingCount": 100000
        }}]
      }
      """;

  private static final String GROUP =
      """
      type Event : Data { country : String, amount : Float }
      events : Seq<Event> = source(file("%s"))
      events
        | group(e => e.country)
        | map(g => {country: g.key, count: g.items | size, total: g.items | map(e => e.amount) | sum})
        | sink(stdout, Json)
      """;

  private static final String JQ_GROUP =
      """
      reduce inputs as $e ({}; .[$e.country] |= (. // [0, 0] | [.[0] + 1, .[1] + $e.amount]))
        | to_entries[] | {country: .key, count: .value[0], total: .value[1]}
      """;

  /** It takes the time and the status from a line of an access log. */
  private static final String LOG_PATTERN = "^\\S+ \\S+ \\S+ \\[([^\\]]+)\\] \"[^\"]*\" (\\d+) ";

  private static final String LOG =
      """
      import regex
      import time
      tap(file("%s")) | finite
        | map(line => line.captures("%s"))
        | count_by(hit => {
            hour: hit[1].parse_instant("%%d/%%b/%%Y:%%T %%z").truncate(Hour),
            status: hit[2].to_int(),
          })
        | entries
        | map(e => {hour: e.first.hour, status: e.first.status, count: e.second})
        | sink(stdout, Json)
      """;

  /** Hours are counted as numbers, and only the few that result are formatted. */
  private static final String MILLER_LOG =
      """
      if ($1 =~ "%s") {
        $* = {"hour": strptime("\\1", "%%d/%%b/%%Y:%%H:%%M:%%S %%z") // 3600 * 3600, "status": "\\2"}
      }
      """;

  private final Path data;
  private final Size size;
  private final String hql;
  private final String hqlBook;
  private final BenchInput jsonl;

  /** {@code bin} holds our launchers, and {@code data} is where inputs are kept. */
  Workloads(Path bin, Path data, Size size) {
    this.data = data;
    this.size = size;
    this.hql = bin.resolve("hql").toString();
    this.hqlBook = bin.resolve("hql-book").toString();
    this.jsonl = input("events", size.events, ".jsonl", Events::writeJsonLines);
  }

  List<Workload> all() {
    return size == Size.LARGE
        ? List.of(filter(), reencode(), group(), csv(), log(), rule(), growth(), site())
        : List.of(
            filter(),
            reencode(),
            group(),
            csv(),
            log(),
            rule(),
            startUp(),
            examples(),
            port(),
            shell(),
            site());
  }

  private Workload filter() {
    String jq = "select(.event == \"purchase\") | {user, amount}";
    return new Workload(
        "filter",
        events(),
        List.of(jsonl),
        true,
        ahead(2, 4),
        ourFilter("hql"),
        jq("jaq", "-c", jq),
        List.of(
            jq("jq", "-c", jq),
            jq("gojq", "-c", jq),
            miller("filter", "$event == \"purchase\"", "then", "cut", "-f", "user,amount"),
            duckDb("SELECT \"user\", amount FROM '" + jsonl + "' WHERE event = 'purchase'")));
  }

  private Workload reencode() {
    return new Workload(
        "re-encode",
        events(),
        List.of(jsonl),
        true,
        ahead(1.3, 2.5),
        documents("hql", hql, "tap(file(\"" + jsonl + "\")) | sink(stdout, Json)"),
        jq("jaq", "-cS", "."),
        List.of(
            jq("jq", "-cS", "."),
            jq("gojq", "-c", "."),
            miller("cat"),
            // Left to itself, DuckDB would take the text for a time and respell it.
            duckDb("FROM read_json('" + jsonl + "', timestampformat = 'none %Y')")));
  }

  private Workload group() {
    Contender.Answer groups = Documents::inAnyOrder;
    String sql =
        "SELECT country, count(*) AS count, sum(amount) AS total FROM '%s' GROUP BY country";
    Contender miller =
        miller(
            "stats1",
            "-a",
            "count,sum",
            "-f",
            "amount",
            "-g",
            "country",
            "then",
            "rename",
            "amount_count,count,amount_sum,total");
    return new Workload(
        "group",
        events(),
        List.of(jsonl),
        false,
        ahead(2.5, 4),
        new Contender("hql", groups, hql, GROUP.formatted(jsonl)),
        jq("jaq", "-nc", JQ_GROUP).answering(groups),
        List.of(
            jq("jq", "-nc", JQ_GROUP).answering(groups),
            jq("gojq", "-nc", JQ_GROUP).answering(groups),
            miller.answering(groups),
            duckDb(sql.formatted(jsonl)).answering(groups)));
  }

  private Workload csv() {
    BenchInput csv = input("events", size.events, ".csv", Events::writeCsv);
    return new Workload(
        "csv",
        events(),
        List.of(csv),
        true,
        ahead(2, 3),
        documents("hql", hql, "tap(file(\"" + csv + "\")) | sink(stdout, Json)"),
        documents("Miller", "mlr", "--icsv", "--ojsonl", "cat", csv.toString()),
        List.of(duckDb("FROM read_csv('" + csv + "', all_varchar = true)")));
  }

  private Workload log() {
    int lines = size.events / 2 * 3;
    BenchInput log = input("access", lines, ".log", AccessLog::write);
    String escaped = LOG_PATTERN.replace("\"", "\\\"");
    Contender miller =
        new Contender("Miller", Documents::inAnyOrder, "mlr", "--inidx", "--ifs", "tab", "--ojsonl")
            .with("put", MILLER_LOG.formatted(escaped))
            .with("then", "count", "-g", "hour,status", "then", "sec2gmt", "hour", log.toString());
    String literal = LOG_PATTERN.replace("\\", "\\\\").replace("\"", "\\\"");
    return new Workload(
        "log",
        Figures.count(lines) + " lines",
        List.of(log),
        true,
        new Ahead(3),
        new Contender("hql", Documents::inAnyOrder, hql, LOG.formatted(log, literal)),
        miller,
        List.of());
  }

  private Workload rule() {
    BenchInput rule = input("rule", 1, ".json", (path, count) -> Files.writeString(path, RULE));
    return new Workload(
        "rule",
        events(),
        List.of(jsonl, rule),
        true,
        new Within(1.5),
        new Contender(
            "hql",
            Documents::inCsvFiles,
            hql,
            "rule",
            rule.toString(),
            "--stream",
            "events=" + jsonl),
        ourFilter("our filter"),
        List.of());
  }

  private Workload startUp() {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classes = Hello.class.getProtectionDomain().getCodeSource().getLocation().getPath();
    return new Workload(
        "start-up",
        "`1 + 1`",
        List.of(),
        false,
        new Within(2.5),
        documents("hql", hql, "1 + 1"),
        documents("hello world", java, "-cp", classes, Hello.class.getName()),
        List.of());
  }

  private Workload examples() {
    return againstCram("examples", examplesOf(size), new Ahead(10), test("hql", size));
  }

  private Workload port() {
    return againstCram(
        "port",
        examplesOf(size),
        new Ahead(5),
        test("hql", size, "--port", "'" + hql + "' --jsonl"));
  }

  private Workload shell() {
    BenchInput book = input("transcripts", size.examples, "", Books::writeTranscripts);
    Contender.Answer passing = Outcomes.passing(size.examples + " passed");
    return againstCram(
        "shell",
        book,
        new Ahead(1),
        new Contender("hql", passing, hqlBook, "test", book + "/book"));
  }

  private Workload againstCram(String name, BenchInput book, Target target, Contender ours) {
    String summary =
        "Ran " + size.examples / Books.EXAMPLES_PER_CHAPTER + " tests, 0 skipped, 0 failed";
    Contender cram = new Contender("cram", Outcomes.passing(summary), "cram", book + "/cram");
    String amount = Figures.count(size.examples) + " examples";
    return new Workload(name, amount, List.of(book), false, target, ours, cram, List.of());
  }

  /** Cram would take minutes here, and the question is whether our time grows in proportion. */
  private Workload growth() {
    return new Workload(
        "examples",
        Figures.count(size.examples) + " examples",
        List.of(examplesOf(size), examplesOf(Size.USUAL)),
        false,
        new Within((double) size.examples / Size.USUAL.examples),
        test("hql", size),
        test("our " + Figures.count(Size.USUAL.examples), Size.USUAL),
        List.of());
  }

  private Workload site() {
    BenchInput book = input("prose", size.chapters, "", Books::writeProse);
    Contender.Answer pages = Outcomes.site(size.chapters);
    return new Workload(
        "site",
        Figures.count(size.chapters) + " chapters",
        List.of(book),
        false,
        ahead(1.3, 3),
        new Contender("hql", pages, hqlBook, "site", "--no-run", book + "/src", "--out", "out"),
        new Contender("mdBook", pages, "mdbook", "build", book.toString(), "--dest-dir", "out"),
        List.of());
  }

  private Contender ourFilter(String name) {
    String program =
        """
        tap(file("%s"))
          | filter(e => e.event == "purchase")
          | map(e => {user: e.user, amount: e.amount})
          | sink(stdout, Json)
        """;
    return documents(name, hql, program.formatted(jsonl));
  }

  private Contender test(String name, Size of, String... options) {
    String summary = of.examples + " passed";
    return new Contender(name, Outcomes.passing(summary), hqlBook, "test", examplesOf(of) + "/book")
        .with(options);
  }

  private Contender jq(String program, String options, String filter) {
    return documents(program, program, options, filter, jsonl.toString());
  }

  private Contender miller(String... verbs) {
    return documents("Miller", "mlr", "--jsonl").with(verbs).with(jsonl.toString());
  }

  private static Contender duckDb(String query) {
    String copy = "COPY (" + query + ") TO '/dev/stdout' (FORMAT json, USE_TMP_FILE false)";
    return documents("DuckDB", "duckdb", "-c", copy);
  }

  private static Contender documents(String name, String... command) {
    return new Contender(name, Documents::inOrder, command);
  }

  private Target ahead(double usual, double large) {
    return new Ahead(size == Size.LARGE ? large : usual);
  }

  private String events() {
    return Figures.count(size.events) + " events";
  }

  private BenchInput examplesOf(Size of) {
    return input("examples", of.examples, "", Books::writeExamples);
  }

  private BenchInput input(String name, int count, String extension, BenchInput.Maker maker) {
    return new BenchInput(data.resolve(name + "-" + count + extension), count, maker);
  }
}
