// Release 0.1.0 ran this program to write the files beside it.
rows = [{id: 1, name: "Tern, \"arctic\"", kg: 0.11}, {id: 2, name: "Möwe\n鴎", kg: 1.5}, {id: 3, name: "NO", kg: -2.25}]
rows | target(file("array.json"))
rows | sink(file("rows.json"))
rows | sink(file("rows.jsonl"))
rows | sink(file("rows.jsonl.gz"))
rows | sink(file("rows.jsonl.zst"))
rows | sink(file("rows.yaml"))
rows | sink(file("rows.csv"))
rows | sink(file("rows.csv.gz"))
rows | sink(file("rows.tsv"))
rows | sink(file("rows.parquet"))
rows | map(r => r.id) | sink(file("ids.txt"))
rows | sink(rolling("rolled.jsonl", rolling_count = 2, rolling_hook = "manifest", rolling_hook_props = {path: "manifest.jsonl"}), JsonLines)
