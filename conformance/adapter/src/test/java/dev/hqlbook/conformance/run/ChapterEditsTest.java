package dev.hqlbook.conformance.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.conformance.ToyBook;
import dev.hqlbook.conformance.book.SourceText;
import dev.hqlbook.conformance.engine.Bytes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * No edit to a chapter moves a verdict or a baseline entry, or lets bless touch more than output.
 */
class ChapterEditsTest {
  /** An example that prints its number; a wrong one expects another. */
  private record Sample(int number, int section, boolean wrong, boolean transcript) {
    String text(boolean blessed) {
      String output = (wrong && !blessed ? "stale" : number) + "\n";
      String program = "out " + number + "\\n";
      return "Prose "
          + number
          + ".\n\n"
          + (transcript
              ? "```console\n\n# first\n$ hql '"
                  + program
                  + "'\n"
                  + output
                  + "# between\n$ echo -n\n```\n"
              : ToyBook.example(program, output));
    }
  }

  private static Sample sample(Random random, int number) {
    return new Sample(number, random.nextInt(3), random.nextBoolean(), random.nextBoolean());
  }

  private static String chapter(List<Sample> samples, boolean blessed) {
    return samples.stream()
        .map(sample -> (sample.section == 0 ? "# Same\n\n" : "") + sample.text(blessed))
        .collect(Collectors.joining("\n"));
  }

  private static List<Sample> edited(List<Sample> before, Random random) {
    List<Sample> after = new ArrayList<>(before);
    for (int edit = random.nextInt(4); edit >= 0; edit--) {
      int at = random.nextInt(after.size());
      Sample old = after.get(at);
      switch (random.nextInt(5)) {
        case 0 -> after.add(at, sample(random, 100 + edit));
        case 1 -> after.remove(at);
        case 2 -> Collections.shuffle(after, random);
        case 3 -> after.set(at, new Sample(200 + edit, old.section, old.wrong, old.transcript));
        default -> after.set(at, new Sample(old.number, old.section, !old.wrong, old.transcript));
      }
    }
    return after;
  }

  private static Gate gate(String baseline, ToyBook book) {
    return new Gate(
        BaselineFile.parse(new SourceText(Path.of("known.txt"), Bytes.of(baseline))),
        "known.txt",
        ExampleIdentity.all(book.read(), ""),
        id -> true,
        Allowances.NONE);
  }

  @Property(tries = 200, seed = "13")
  void everythingStaysWithItsExample(@ForAll long seed) {
    Random random = new Random(seed);
    List<Sample> before =
        IntStream.range(0, 5 + random.nextInt(4)).mapToObj(n -> sample(random, n)).toList();
    List<Sample> after = edited(before, random);
    ToyBook oldBook = ToyBook.of(chapter(before, false));
    ToyBook newBook = ToyBook.of(chapter(after, false));
    List<Result> oldRun = oldBook.run();
    List<Result> newRun = newBook.run();

    // Each entry gets a reason that says whose it is.
    String baseline = gate("", oldBook).updated(oldRun, Set.of()).baseline().text();
    for (int i = 0; i < before.size(); i++) {
      String entry = oldRun.get(i).fingerprint() + " mismatch";
      baseline = baseline.replace(entry, entry + " " + before.get(i).number);
    }
    Gate gate = gate(baseline, newBook);
    Gate updated = gate(gate.updated(newRun, Set.of()).baseline().text(), newBook);
    Map<String, String> reasons =
        updated.baseline().entries().stream()
            .collect(Collectors.toMap(entry -> entry.example().id(), Baseline.Entry::reason));
    Map<ExampleIdentity, ExampleIdentity> verdicts =
        ExampleIdentity.follow(
            oldRun.stream().map(Result::identity).toList(),
            ExampleIdentity.all(newBook.read(), ""));

    for (int i = 0; i < before.size(); i++) {
      int now = after.indexOf(before.get(i));
      assertEquals(
          now < 0 ? null : newRun.get(now).identity(), verdicts.get(oldRun.get(i).identity()));
    }
    for (int i = 0; i < after.size(); i++) {
      Sample sample = after.get(i);
      boolean known = sample.wrong && before.contains(sample);
      assertEquals(known, gate.expects(newRun.get(i)));
      assertEquals(
          known ? "" + sample.number : sample.wrong ? "" : null, reasons.get(newRun.get(i).id()));
    }
    assertEquals(wrong(before).equals(wrong(after)), gate.passes(newRun));
    assertTrue(updated.passes(newRun));

    newBook.bless();
    assertEquals(chapter(after, true), newBook.text());
  }

  private static Set<Sample> wrong(List<Sample> samples) {
    return samples.stream().filter(Sample::wrong).collect(Collectors.toSet());
  }

  @Test
  void equalExamplesHaveAnEntryEach() {
    String wrong = ToyBook.example("out 1", "2\n");
    ToyBook twice = ToyBook.of(wrong + wrong);
    String baseline = gate("", twice).updated(twice.run(), Set.of()).baseline().text();
    ToyBook moved = ToyBook.of(ToyBook.example("", "") + wrong + wrong);
    assertTrue(gate(baseline, moved).passes(moved.run()));
    ToyBook thrice = ToyBook.of(wrong + wrong + wrong);
    assertFalse(gate(baseline, thrice).passes(thrice.run()));
  }

  @ParameterizedTest
  @CsvSource({"examples/read.txt, false", "examples/other.txt, true"})
  void aFingerprintCoversTheSharedFilesThatTheExampleNames(String edited, boolean same) {
    ToyBook book =
        ToyBook.of("```console\n$ cat examples/read.txt\n```\n")
            .with("examples/read.txt", "")
            .with("examples/other.txt", "");
    List<ExampleIdentity> before = ExampleIdentity.all(book.read(), "");
    assertEquals(same, before.equals(ExampleIdentity.all(book.with(edited, "new").read(), "")));
  }
}
