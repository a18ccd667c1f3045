package dev.hqlbook.conformance.report;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.hqlbook.conformance.run.Mismatch;
import dev.hqlbook.conformance.run.Mismatch.Part;
import dev.hqlbook.conformance.run.Result;
import dev.hqlbook.conformance.run.Verdict;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CauseTest {
  private static Result failure(boolean invalid, Mismatch... mismatches) {
    return new Result(
        "c.md#a", "", invalid, "", "c.md", 1, new Verdict.Differed(List.of(mismatches)), 0);
  }

  private static Mismatch mismatch(Part part, String diff) {
    return new Mismatch(part, 1, "", diff);
  }

  private static List<String> summary(List<Result> results) {
    return Cause.of(results).stream()
        .map(cause -> cause.failures().size() + " " + cause.text() + " | " + cause.commonNames())
        .toList();
  }

  private static List<String> ofErrors(String... errors) {
    return summary(
        Stream.of(errors)
            .map(
                error ->
                    failure(
                        false,
                        mismatch(Part.OUTPUT, "- 1\n"),
                        mismatch(Part.ERROR, error.replaceAll("(?m)^", "+ "))))
            .toList());
  }

  @Test
  void quotedNamesAndNumbersAreBlankedAndTheLargestComesFirst() {
    assertEquals(
        List.of(
            "3 N:N: no function `…` | zip 2, sort 1", "2 can't read utf8 '…' at N | a 1, b c 1"),
        ofErrors(
            "can't read utf8 'a' at 0x1f",
            "1:5: no function `sort`\nmore",
            "12:1: no function `zip`",
            "can't read utf8 'b c' at 2.5",
            "3:3: no function `zip`"));
  }

  @Test
  void aWordInWhichThreeLinesDifferIsAName() {
    assertEquals(
        List.of("3 todo: … | fork 1, match 1, tee 1", "1 bad day | ", "1 bad luck | "),
        ofErrors("todo: tee", "bad day", "todo: match", "bad luck", "todo: fork"));
  }

  @Test
  void aHeadingTakesTheLineThatSaysWhy() {
    assertEquals(
        List.of(
            "1 Traceback (most recent call last): KeyError: 'x' | ",
            "1 thread 'main' panicked at src/eval.rs:N:N: not yet implemented | "),
        ofErrors(
            "Traceback (most recent call last):\n  File \"e.py\", line 3\nKeyError: 'x'",
            "\nthread 'main' panicked at src/eval.rs:10:5:\nnot yet implemented"));
  }

  @Test
  void withoutAnErrorLineItSaysWhatWentWrong() {
    Mismatch status = mismatch(Part.STATUS, "");
    Mismatch output = mismatch(Part.OUTPUT, "+ oops\n");
    assertEquals(
        List.of(
            "1 (the output differs) | ",
            "1 oops | ",
            "1 (an expected diagnostic is missing) | ",
            "1 timeout: still running after N s | "),
        summary(
            List.of(
                failure(false, output),
                failure(false, output, status),
                failure(true, output, mismatch(Part.ERROR, "- no\n"), status),
                new Result("c.md#b", "", false, "", "c.md", 1, new Verdict.Passed(), 0),
                new Result(
                    "c.md#c",
                    "",
                    false,
                    "",
                    "c.md",
                    1,
                    new Verdict.Broke(Verdict.Kind.TIMEOUT, 1, "still running after 3 s"),
                    0))));
  }
}
