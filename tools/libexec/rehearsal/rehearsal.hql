// A little of what most programs do. Classes that this never loads are read from the jars.
birds = source(stdin, JsonLines)
birds | filter(b => b.bird != "owl") | map(b => {bird: b.bird, count: b.count}) | sink(stdout, Csv)
tap(stdin, JsonLines) | take(2) | sink(stdout, Json)
fn double(n: Int): Int = n * 2 given n > 0 otherwise 0
{total: [1 + 1, 3] | map(n => double(n)) | sort | sum, mean: 1.5 / 2.0, name: "a" + "b"}
