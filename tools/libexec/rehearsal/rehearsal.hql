tap(stdin, JsonLines) | filter(b => b.bird != "owl") | map(b => {bird: b.bird, two: 1 + 1}) | sink(stdout, Json)
