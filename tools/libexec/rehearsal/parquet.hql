// Writes and reads Parquet, with a file that is large enough to be planned.
source(stdin, JsonLines) | sink(file("seen.parquet"))
range(0, 40000) | map(n => {n: n, text: str(n * n)}) | sink(file("large.parquet"))
source(file("large.parquet")) | filter(.n > 5) | group(.n % 2) | map(.items | map(.n) | sum) | sink(stdout, Json)
source(file("seen.parquet"))
