package dev.hqlbook.library;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.hqlbook.eval.Session;
import dev.hqlbook.value.Printer;
import java.math.BigDecimal;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** Laws that hold between programs, on generated inputs. */
@PropertyDefaults(edgeCases = EdgeCasesMode.NONE)
class LawsTest {
  private static final String SEED = "20260101";
  private static final int TRIES = 100;

  private static final String STREAM =
      "fn stream(xs: List<Int>) : Stream<Int> { for x in xs { yield x } }\n";

  private final Session session = new Session();

  @Property(seed = SEED, tries = TRIES)
  void collectThenEmitChangesNothing(
      @ForAll("ints") List<Integer> xs, @ForAll @IntRange(min = 1, max = 9) int n) {
    String steps = " | collect(" + n + ") | emit";
    assertEquals(xs.toString(), session.evaluate(list(xs) + steps));
    assertEquals(xs.toString(), session.evaluate(STREAM + stream(xs) + steps + " | finite"));
  }

  @Property(seed = SEED, tries = TRIES)
  void stepsGiveTheSameOverAListAStreamAndATeeBranch(
      @ForAll("ints") List<Integer> xs, @ForAll("steps") List<String> steps) {
    String pipeline = " | " + String.join(" | ", steps);
    String overList = session.evaluate(list(xs) + pipeline);
    assertEquals(overList, session.evaluate(STREAM + stream(xs) + pipeline + " | finite"));
    String branch = " | tee out =\n  " + String.join(" | ", steps) + "\nout | finite";
    assertEquals(overList, session.evaluate(STREAM + stream(xs) + branch));
  }

  @Property(seed = SEED, tries = TRIES)
  void aFoldGivesTheSameOverAListAndALazySeq(
      @ForAll("ints") List<Integer> xs, @ForAll("folds") String fold) {
    String overList = session.evaluate(list(xs) + " | " + fold);
    String lazy = STREAM + stream(xs) + " | finite | ";
    assertEquals(overList, session.evaluate(lazy + fold));
    assertEquals(overList, session.evaluate(lazy + "tee out = " + fold + "\nout"));
  }

  @Property(seed = SEED, tries = TRIES)
  void printedDataReadsBackEqual(@ForAll("data") String literal) {
    String record = "{v: " + literal + "}";
    String printed = session.evaluate(record);
    assertEquals("true", session.evaluate(printed + " == " + record));
    assertEquals(printed, session.evaluate(printed));
  }

  @Property(seed = SEED, tries = TRIES)
  void topKIsTheFrontOfAStableDescendingSort(
      @ForAll("ints") List<Integer> xs, @ForAll @IntRange(max = 9) int k) {
    assertSameResult(
        list(xs) + " | sort((a, b) => compare(b / 3, a / 3)) | take(" + k + ")",
        list(xs) + " | top_k(" + k + ", n => n / 3)");
  }

  @Property(seed = SEED, tries = TRIES)
  void aJoinByKeysIsTheJoinOnTheirEquality(
      @ForAll("ints") List<Integer> xs,
      @ForAll("ints") List<Integer> ys,
      @ForAll("joins") String join) {
    String call = list(xs) + " | " + join.replace("YS", list(ys));
    assertSameResult(
        call + "on = (a, b) => a / 2 == b / 3)", call + "left = a => a / 2, right = b => b / 3)");
  }

  @Property(seed = SEED, tries = TRIES)
  void searchingAgreesWithJavasOwn(
      @ForAll("periodic") String part, @ForAll("periodic") String gap) {
    String text = gap + part.substring(1) + gap + part + part + gap;
    String call = Printer.quoted(text) + ".%s(" + Printer.quoted(part) + "%s)";
    assertEquals("" + text.indexOf(part), session.evaluate(call.formatted("index_of", "")));
    assertEquals(
        "" + text.lastIndexOf(part), session.evaluate(call.formatted("last_index_of", "")));
    String replaced = Printer.quoted(text.replace(part, "-"));
    assertEquals(replaced, session.evaluate(call.formatted("replace_all", ", \"-\"")));
    assertEquals(replaced, session.evaluate(call.formatted("split", "") + ".join(\"-\")"));
  }

  @Provide
  Arbitrary<List<Integer>> ints() {
    return Arbitraries.integers().between(-9, 9).list().ofMaxSize(20);
  }

  @Provide
  Arbitrary<List<String>> steps() {
    Arbitrary<String> step =
        Arbitraries.of(
            "map(x => x * N)",
            "filter(x => x % N != 0)",
            "take(N)",
            "take(0)",
            "drop(N)",
            "take_while(x => x < N)",
            "collect(N) | map(sum)",
            "flat_map(x => range(0, x % N))",
            "map(x => x given x > N) | somes",
            "zip(range(0, N)) | map(p => p.first + p.second)",
            "concat([N])",
            "scan(N, +)",
            "group_runs(x => x / N) | map(g => g.items | sum)",
            "merge([N, N])",
            "anti_join([N], left = x => x, right = y => y)",
            "join([N, N, 0], on = (x, y) => x > y, into = (x, y) => x - y)");
    return Combinators.combine(step, Arbitraries.integers().between(1, 6))
        .as((text, n) -> text.replace("N", n.toString()))
        .list()
        .ofMinSize(1)
        .ofMaxSize(4);
  }

  @Provide
  Arbitrary<String> folds() {
    return Arbitraries.of(
        "size",
        "sum",
        "last",
        "first",
        "variance",
        "sort",
        "reverse",
        "distinct",
        "window(3)",
        "contains(3)",
        "group(abs)",
        "count_by(sign)",
        "histogram(4)",
        "top_k(3)",
        "min_by(abs)",
        "reduce((a, b) => a - b)");
  }

  @Provide
  Arbitrary<String> joins() {
    String into = "(YS, into = (a, b) => Pair(a, b), ";
    return Arbitraries.of(
        "join" + into,
        "left_join" + into,
        "right_join" + into,
        "full_join" + into,
        "semi_join(YS, ",
        "anti_join(YS, ");
  }

  /** Repetitive text, on both sides of the length at which the search changes its method. */
  @Provide
  Arbitrary<String> periodic() {
    return Arbitraries.of("a", "ab", "aab")
        .list()
        .ofMinSize(1)
        .ofMaxSize(40)
        .map(pieces -> String.join("", pieces));
  }

  /** Floats stay in the range where they print with no exponent: {@code 1e16} is no literal. */
  @Provide
  Arbitrary<String> data() {
    return data(3);
  }

  private static Arbitrary<String> data(int depth) {
    Arbitrary<String> text =
        Arbitraries.strings().withChars("ab_1 é\"\\\n\t{}:,/").ofMaxLength(4).map(Printer::quoted);
    Arbitrary<String> leaf =
        Arbitraries.oneOf(
            text,
            Arbitraries.longs().map(Object::toString),
            Arbitraries.longs().map(digits -> BigDecimal.valueOf(digits, 3).toPlainString()),
            Arbitraries.integers().map(n -> BigDecimal.valueOf(n, 2).toPlainString() + "f"),
            Arbitraries.of("true", "false", "none"));
    if (depth == 0) {
      return leaf;
    }
    Arbitrary<String> inner = data(depth - 1);
    Arbitrary<String> key = Arbitraries.oneOf(text, Arbitraries.of("\"not\"", "\"none\""));
    return Arbitraries.oneOf(
        leaf,
        inner.list().ofMaxSize(3).map(Object::toString),
        Arbitraries.maps(key, inner)
            .ofMaxSize(3)
            .map(
                entries ->
                    entries.isEmpty()
                        ? "{:}"
                        : entries.entrySet().stream()
                            .map(entry -> entry.getKey() + ": " + entry.getValue())
                            .collect(joining(", ", "{", "}"))));
  }

  private void assertSameResult(String expected, String actual) {
    assertEquals(session.evaluate(expected), session.evaluate(actual));
  }

  private static String list(List<Integer> xs) {
    return "List<Int>(" + xs + ")";
  }

  private static String stream(List<Integer> xs) {
    return "stream(" + xs + ")";
  }
}
