// The files that rehearsal.hql reads. One is large enough to be decoded on several threads.
birds = source(stdin, JsonLines)
birds | sink(file("seen.jsonl"))
birds | sink(file("seen.csv"))
// It replaces these two.
birds | sink(file("birds.json"))
birds | sink(file("birds.csv"))
text = "x".repeat(9000)
range(0, 1000) | map(n => {n: n, text: text}) | sink(file("large.jsonl"))
