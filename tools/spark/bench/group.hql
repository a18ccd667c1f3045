import io.env
source(file(env.arg("file").unwrap_or("events.jsonl")), JsonLines)
  | filter(e => e.latency_ms > 100)
  | group(e => e.country)
  | map(g => {country: g.key, n: g.items | size, total: g.items | map(e => e.latency_ms) | sum})
  | sink(stdout, Csv(header = false))
