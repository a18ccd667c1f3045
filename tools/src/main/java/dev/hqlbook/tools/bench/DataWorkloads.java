package dev.hqlbook.tools.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * What is measured of pipelines, at one size. Each peer gets the quickest plain way that we know.
 */
final class DataWorkloads {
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

  private static final String FILTER =
      """
      import io.fs
      tap(%s)
        | filter(e => e.event == "purchase")
        | map(e => {user: e.user, amount: e.amount})
        | sink(stdout, Json)
      """;

  private static final String FILTER_SQL =
      "SELECT \"user\", amount FROM '%s' WHERE event = 'purchase'";

  private static final String SORT =
      """
      source(file("%s"))
        | sort(e => e.amount)
        | map(e => {id: e.id, amount: e.amount})
        | sink(stdout, Json)
      """;

  private static final String JOIN =
      """
      regions = source(file("%s"))
      tap(file("%s"))
        | join(regions, left = e => e.country, right = r => r.country,
            into = (e, r) => {id: e.id, region: r.region})
        | sink(stdout, Json)
      """;

  private static final String LOG_SQL =
      """
      SELECT strftime(date_trunc('hour', strptime(hit.t, '%%d/%%b/%%Y:%%H:%%M:%%S %%z') AT TIME ZONE 'UTC'),
          '%%Y-%%m-%%dT%%H:%%M:%%SZ') AS hour, hit.s AS status, count(*) AS count
        FROM (SELECT regexp_extract(line, '%s', ['t', 's']) AS hit
          FROM read_csv('%s', columns = {'line': 'VARCHAR'}, header = false, delim = '\t', quote = ''))
        GROUP BY ALL
      """;

  private static final int FILES = 1000;

  private final Path data;
  private final Size size;
  private final String hql;
  private final BenchInput jsonl;
  private final BenchInput csv;

  /** {@code bin} holds our launchers, and {@code data} is where inputs are kept. */
  DataWorkloads(Path bin, Path data, Size size) {
    this.data = data;
    this.size = size;
    this.hql = bin.resolve("hql").toString();
    this.jsonl = BenchInput.in(data, "events", size.events, ".jsonl", Events::writeJsonLines);
    this.csv = BenchInput.in(data, "events", size.events, ".csv", Events::writeCsv);
  }

  List<Workload> all() {
    BenchInput parquet =
        BenchInput.in(
            data,
            "events",
            size.events,
            ".parquet",
            (path, count) -> DerivedInputs.writeParquet(hql, jsonl, path));
    return List.of(
        filter(),
        reencode(),
        group("group", jsonl, jq("jaq", "-nc", JQ_GROUP), millerGroup("--jsonl", jsonl)),
        group("group-csv", csv, millerGroup("--c2l", csv)),
        group("group-parquet", parquet),
        sort(),
        fromCsv(),
        toParquet(),
        join(),
        folder(),
        log(),
        rule());
  }

  private Workload filter() {
    String jq = "select(.event == \"purchase\") | {user, amount}";
    return ofEvents(
        "filter",
        List.of(jsonl),
        ourFilter("hql"),
        duckDb(FILTER_SQL.formatted(jsonl)),
        jq("jaq", "-c", jq),
        jq("jq", "-c", jq),
        miller("filter", "$event == \"purchase\"", "then", "cut", "-f", "user,amount"));
  }

  private Workload reencode() {
    return ofEvents(
        "re-encode",
        List.of(jsonl),
        ours("tap(file(\"" + jsonl + "\")) | sink(stdout, Json)"),
        duckDb("FROM " + asWritten(jsonl)),
        jq("jaq", "-cS", "."),
        jq("jq", "-cS", "."),
        miller("cat"));
  }

  private Workload group(String name, BenchInput input, Contender... others) {
    String sql =
        "SELECT country, count(*) AS count, sum(amount) AS total FROM '%s' GROUP BY country";
    return ofEvents(
            name,
            List.of(input),
            ours(GROUP.formatted(input)),
            duckDb(sql.formatted(input)),
            others)
        .answering(Documents::inAnyOrder);
  }

  private static Contender millerGroup(String formats, BenchInput input) {
    return Contender.ofDocuments(
            "Miller", "mlr", formats, "stats1", "-a", "count,sum", "-f", "amount")
        .with(
            "-g",
            "country",
            "then",
            "rename",
            "amount_count,count,amount_sum,total",
            input.toString());
  }

  /** Our sort is stable, and the ids ascend. */
  private Workload sort() {
    return ofEvents(
        "sort",
        List.of(jsonl),
        ours(SORT.formatted(jsonl)),
        duckDb("SELECT id, amount FROM '" + jsonl + "' ORDER BY amount, id"),
        miller("cut", "-f", "id,amount", "then", "sort", "-nf", "amount"));
  }

  private Workload fromCsv() {
    return ofEvents(
        "csv",
        List.of(csv),
        ours("tap(file(\"" + csv + "\")) | sink(stdout, Json)"),
        duckDb("FROM read_csv('" + csv + "', all_varchar = true)"),
        Contender.ofDocuments("Miller", "mlr", "--icsv", "--ojsonl", "cat", csv.toString()));
  }

  private Workload toParquet() {
    String copy = "COPY (FROM " + asWritten(jsonl) + ") TO 'out.parquet'";
    return ofEvents(
            "to-parquet",
            List.of(jsonl),
            ours("tap(file(\"" + jsonl + "\")) | sink(file(\"out.parquet\"))"),
            Contender.ofDocuments("DuckDB", "duckdb", "-c", copy))
        .answering(folder -> DerivedInputs.documentsOfParquet(hql, folder));
  }

  private Workload join() {
    BenchInput regions =
        BenchInput.in(data, "regions", 1, ".csv", (path, count) -> Events.writeRegions(path));
    String sql = "SELECT id, region FROM '%s' JOIN '%s' USING (country)";
    return ofEvents(
            "join",
            List.of(jsonl, regions),
            ours(JOIN.formatted(regions, jsonl)),
            duckDb(sql.formatted(jsonl, regions)))
        .answering(Documents::inAnyOrder);
  }

  private Workload folder() {
    BenchInput folder =
        BenchInput.in(
            data,
            "packed",
            size.events,
            "",
            (path, count) -> DerivedInputs.writePacked(jsonl, FILES, path));
    return ofEvents(
        "folder",
        List.of(folder),
        ours(FILTER.formatted("folder(\"" + folder + "\"), JsonLines")),
        duckDb(FILTER_SQL.formatted(folder + "/*.jsonl.gz")));
  }

  private Workload log() {
    int lines = size.events / 2 * 3;
    BenchInput log = BenchInput.in(data, "access", lines, ".log", AccessLog::write);
    String escaped = LOG_PATTERN.replace("\"", "\\\"");
    Contender miller =
        Contender.ofDocuments("Miller", "mlr", "--inidx", "--ifs", "tab", "--ojsonl")
            .with("put", MILLER_LOG.formatted(escaped))
            .with("then", "count", "-g", "hour,status", "then", "sec2gmt", "hour", log.toString());
    String literal = LOG_PATTERN.replace("\\", "\\\\").replace("\"", "\\\"");
    return new Workload(
            "log",
            Figures.count(lines) + " lines",
            List.of(log),
            Ratio.TIME,
            ours(LOG.formatted(log, literal)),
            duckDb(LOG_SQL.formatted(LOG_PATTERN, log)),
            List.of(miller))
        .answering(Documents::inAnyOrder);
  }

  private Workload rule() {
    BenchInput rule =
        BenchInput.in(data, "rule", 1, ".json", (path, count) -> Files.writeString(path, RULE));
    return ofEvents(
        "rule",
        List.of(jsonl, rule),
        new Contender(
            "hql",
            Documents::inCsvFiles,
            hql,
            "rule",
            rule.toString(),
            "--stream",
            "events=" + jsonl),
        ourFilter("our filter"));
  }

  private Workload ofEvents(
      String name,
      List<BenchInput> inputs,
      Contender ours,
      Contender against,
      Contender... others) {
    String amount = Figures.count(size.events) + " events";
    return new Workload(name, amount, inputs, Ratio.TIME, ours, against, List.of(others));
  }

  private Contender ours(String program) {
    return Contender.ofDocuments("hql", hql, program);
  }

  private Contender ourFilter(String name) {
    return Contender.ofDocuments(name, hql, FILTER.formatted("file(\"" + jsonl + "\")"));
  }

  private Contender jq(String program, String options, String filter) {
    return Contender.ofDocuments(program, program, options, filter, jsonl.toString());
  }

  private Contender miller(String... verbs) {
    return Contender.ofDocuments("Miller", "mlr", "--jsonl").with(verbs).with(jsonl.toString());
  }

  /** Left to itself, DuckDB would take some text for a time and respell it. */
  private static String asWritten(BenchInput json) {
    return "read_json('" + json + "', timestampformat = 'none %Y')";
  }

  private static Contender duckDb(String query) {
    String copy = "COPY (" + query + ") TO '/dev/stdout' (FORMAT json, USE_TMP_FILE false)";
    return Contender.ofDocuments("DuckDB", "duckdb", "-c", copy);
  }
}
