// A little of what most programs do. Classes that this never loads are read from the jars.
type Bird : Data { bird : String, count : Float }
birds = source(stdin, JsonLines)
birds | filter(b => b.bird != "owl") | map(b => {bird: b.bird, count: b.count}) | sink(stdout, Csv)
tap(stdin, JsonLines) | take(2) | sink(stdout, Json)
birds | map(b => b | with("seen", true)) | sink(stdout, Yaml)
birds | take(2) | tee kept = target(file("birds.json")) | sink(file("birds.csv"))

typed : Seq<Bird> = source(file("seen.jsonl"))
typed | group(b => b.bird) | map(g => {bird: g.key, n: g.items | size, sum: g.items | map(b => b.count) | sum}) | sink(stdout, Json)
tap(file("seen.csv")) | filter(b => b.count.to_int() > 1) | finite | count_by(b => b.bird) | entries | sort(e => e.second) | first
tap(file("seen.csv"), Lines) | map(l => fmt("{}", l.trim().lower().split(",").join(" "))) | sink(stdout, Text)
tap(file("large.jsonl")) | map(r => r.n) | take(500)

fn double(n: Int): Int = n * 2 given n > 0 otherwise 0
{total: [1 + 1, 3] | map(n => double(n)) | sort | sum, mean: 1.5 / 2.0, name: "a" + "b"}
