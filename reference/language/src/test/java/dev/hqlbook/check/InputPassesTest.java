package dev.hqlbook.check;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.eval.Session;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keeping too little gives a wrong answer; keeping too much makes an endless pipe fill memory. */
class InputPassesTest {
  private static final String FUNCTIONS =
      """
      fn input() : Stream<Data> = source(stdin, Json)
      fn named(rows: Stream<Data>) : Stream<Data> = rows | filter(r => r.name.is_some())
      fn ends(rows: Stream<Data>) : List<Data> = concat(rows | take(1), rows | take(2))
      fn doubled(rows: Stream<Data>) : Stream<Data> {
          for row in rows {
              yield row
              yield row
          }
      }
      fn again(rows: Stream<Data>) : Stream<Data> {
          for n in [1, 2] {
              for row in rows {
                  yield row
              }
          }
      }
      fn fact(n: Int) : Int = 1 given n == 0 otherwise n * fact(n - 1)
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "IN",
        "IN | map(r => fact(3)) | collect(2) | sink(stdout, Json)",
        "rows = IN\nkept = rows | filter(r => r.ok == true)\nkept",
        "known = source(file(\"a.json\"))\nIN | filter(r => known | contains(r))",
        "counts = IN | finite | count_by(r => r.kind)\n[counts, counts]",
        "IN | tee n = finite | sink(stdout, Json)\nn | size",
        "IN | tee a = take(1) | tee b = take(2)\n[a, b]",
        "IN | tee copy = sink(stderr, Json)",
        "input() | named | doubled | sink(stdout, Json)",
        "rows = IN\nrows | take(1) given fact(1) == 1 otherwise rows | take(2)",
        "IN | zip([1, 2])",
      })
  void onePassKeepsNothing(String program) {
    assertFalse(check(program).rereadsInput());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[IN | take(1), IN | take(1)]",
        "rows = IN\nrows | sink(stdout, Json)\nrows",
        "rows = IN\nrows | zip(rows | drop(1))",
        "rows = IN\n[1, 2] | map(n => rows | take(n))",
        "[1, 2] | map(n => input() | take(n))",
        "[input() | take(1), input() | take(1)]",
        "IN | ends",
        "IN | again",
        "twice = IN | doubled\n[twice | take(1), twice | take(1)]",
        "boxed = some(IN)\n[boxed | take(1), boxed | take(1)]",
        "rows = IN | tee n = take(1)\nfirst = n\nrows",
        "rows = IN\nrows | tee n = take(1)\nrows",
        "f = () => IN | take(1)\n[f(), f()]",
        "fs = [input]\nfs | map(f => f() | take(1))",
        "all : Data = IN | finite\n[all, all]",
      })
  void aSecondPassKeepsTheDocuments(String program) {
    assertTrue(check(program).rereadsInput());
  }

  private static Checked check(String program) {
    Checked checked = new Session().check(FUNCTIONS + program.replace("IN", "source(stdin, Json)"));
    assertEquals(List.of(), checked.diagnostics());
    return checked;
  }
}
