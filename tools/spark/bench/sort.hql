import io.env
source(file(env.arg("file").unwrap_or("events.jsonl")), JsonLines)
  | sort(e => e.latency_ms)
  | map(e => e.id)
  | sink(stdout, Json)
