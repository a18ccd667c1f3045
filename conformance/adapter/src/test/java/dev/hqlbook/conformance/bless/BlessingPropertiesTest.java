package dev.hqlbook.conformance.bless;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.hqlbook.conformance.Fuzzing;
import dev.hqlbook.conformance.ToyBook;
import dev.hqlbook.conformance.book.Example;
import dev.hqlbook.conformance.engine.Bytes;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AddLifecycleHook;

class BlessingPropertiesTest {
  @AddLifecycleHook(Fuzzing.class)
  @Property(tries = 200, seed = "11")
  void blessingSettlesAndMovesNothingElse(@ForAll("chapters") String chapter) {
    ToyBook book = ToyBook.of(chapter);
    String outside = outsideExpectations(book);
    assertEquals(List.of(), book.bless().refused());
    book.assertPasses();
    assertEquals(outside, outsideExpectations(book));
    String once = book.text();
    book.bless();
    assertEquals(once, book.text());
  }

  /** The chapter's bytes, with only the commands left of each result fence. */
  private static String outsideExpectations(ToyBook book) {
    Bytes source = Bytes.of(book.text());
    StringBuilder rest = new StringBuilder();
    int at = 0;
    for (Example example : book.read().examples()) {
      rest.append(source.slice(at, example.result().start()).text());
      example.steps().forEach(step -> rest.append(step.command()));
      at = example.result().end();
    }
    return rest + source.slice(at, source.size()).text();
  }

  @Provide
  Arbitrary<String> chapters() {
    return Combinators.combine(
            examples().list().ofMinSize(1).ofMaxSize(3),
            Arbitraries.of("\n", "\r\n"),
            Arbitraries.of("", "\uFEFF"))
        .as(
            (examples, end, mark) ->
                mark + String.join("\n*Prose*\té \n\n", examples).replace("\n", end));
  }

  private Arbitrary<String> examples() {
    return Combinators.combine(
            bytes(),
            bytes(),
            Arbitraries.of(0, 0, 1, 2),
            Arbitraries.of("", "old\n", "hql: old\n", "$ hql '…'\nold\n$ echo\n"),
            Arbitraries.of("```", "~~~"),
            Arbitraries.of(
                "|",
                "> |> ",
                ">|>",
                "- |  ",
                "  |  ",
                "> 1. |>    ",
                "-\t|\t",
                "- a\n\t|\t",
                "1. a\n\t|\t"))
        .as(
            (out, err, status, old, marks, container) -> {
              String program = "out-hex " + out + "\nerr-hex " + err + "\nexit " + status;
              String[] prefix = container.split("\\|", -1);
              return ToyBook.example(program, old)
                  .replace("```", marks)
                  .lines()
                  .collect(Collectors.joining("\n" + prefix[1], prefix[0], "\n"));
            });
  }

  private Arbitrary<String> bytes() {
    Arbitrary<byte[]> awkward =
        Arbitraries.of(
                "\n",
                "\n",
                "\n",
                "a",
                " ",
                "\t",
                "\r",
                "```",
                "~~~",
                "$ ",
                "> ",
                "[stderr]",
                "[exit 1]",
                "[no newline]",
                " (esc)",
                "\\",
                "hql: ",
                "check warning[x]: ",
                "日",
                "\uFEFF",
                "<!-- run: x -->")
            .map(text -> Bytes.of(text).toArray());
    Arbitrary<byte[]> any = Arbitraries.bytes().map(b -> new byte[] {b});
    return Arbitraries.oneOf(awkward, awkward, awkward, any)
        .map(HexFormat.of()::formatHex)
        .list()
        .ofMaxSize(10)
        .map(parts -> String.join("", parts));
  }
}
