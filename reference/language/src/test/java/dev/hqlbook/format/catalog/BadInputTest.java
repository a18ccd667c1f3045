package dev.hqlbook.format.catalog;

import static dev.hqlbook.format.catalog.Codecs.input;
import static dev.hqlbook.format.catalog.Codecs.outcome;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.hqlbook.format.Format;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.host.MemoryHost;
import dev.hqlbook.runtime.Guard;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each fault is named in our words, at its place, whichever version of a library finds it. */
class BadInputTest {
  private static final String HINT =
      " (name its encoding, such as `file(p, encoding = \"windows-1252\")`)";

  static List<Arguments> jsonFaults() {
    return List.of(
        arguments("{\"a\": 1", "1, column 8: a map is not closed"),
        arguments("[1,\n", "1, column 4: a list is not closed"),
        arguments("[\"ab", "1, column 5: a string is not closed"),
        arguments("{\"ab", "1, column 5: a string is not closed"),
        arguments("[\"ab\n", "1, column 5: a string is not closed on its line"),
        arguments("\"a\tb\"", "1, column 3: a string holds U+0009 raw"),
        arguments("\"a\\qb\"", "1, column 3: a string has an unknown escape"),
        arguments("\"\\u12x4\"", "1, column 2: a string has an unknown escape"),
        arguments("[1,\u00012]", "1, column 4: U+0001 stands outside a string"),
        arguments("[1 2]", "1, column 4: expected `,` or `]`, found `2`"),
        arguments("[1}", "1, column 3: expected `,` or `]`, found `}`"),
        arguments("[1,]", "1, column 4: expected a value, found `]`"),
        arguments("]", "1, column 1: expected a value, found `]`"),
        arguments("{\"a\": 1,}", "1, column 9: expected a key in double quotes, found `}`"),
        arguments("{'a': 1}", "1, column 2: expected a key in double quotes, found `'`"),
        arguments("{\"a\" 1}", "1, column 6: expected `:`, found `1`"),
        arguments("1\n[\"🙂é\", None]", "2, column 8: `None` is not a value"),
        arguments("[NaN]", "1, column 2: `NaN` is not a value"),
        arguments("[“a”]", "1, column 2: `“a”` is not a value"),
        arguments("[007]", "1, column 2: `007` is not a number"),
        arguments("[1.]", "1, column 2: `1.` is not a number"),
        arguments("[+1]", "1, column 2: `+1` is not a number"),
        arguments("12ab", "1, column 1: `12ab` is not a number"),
        arguments("// note\n1", "1, column 1: JSON has no comments"),
        arguments("\uFEFF?", "1, column 1: `?` is not a value"),
        arguments("1 ".repeat(100_000) + "?", "1, column 200001: `?` is not a value"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("jsonFaults")
  void aJsonFaultIsPlacedAndNamed(String text, String expected) {
    assertEquals("in: not JSON at line " + expected, last(outcome(Formats.JSON, text)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"é", "À\u0080", "í\u00A0\u0080", "ô\u0090\u0080\u0080", "à\u0080\u0080", "\u0080"})
  void bytesThatAreNotUtf8FailAfterTheLinesBeforeThem(String bytes) {
    for (String end : List.of("", "\nlater\n")) {
      assertEquals(
          List.of("\"good\"", "in: not UTF-8 text at line 2" + HINT),
          outcome(Formats.LINES, input(("good\nbad " + bytes + end).getBytes(ISO_8859_1))));
    }
  }

  @Test
  void bytesOutsideAStatedEncodingFailAtTheirLine() {
    assertEquals(
        List.of("\"a\"", "in: not US-ASCII text at line 2"),
        outcome(Formats.LINES, input("a\né\n".getBytes(ISO_8859_1)).encoded(US_ASCII)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Json", "JsonLines", "Yaml"})
  void limitsHoldExactly(String name) {
    // Nesting up to the limit needs the stack that programs get.
    Guard.call(
        MemoryHost.builder().build(),
        () -> {
          assertLimits(Formats.named(name));
          return name;
        });
  }

  private static void assertLimits(Format format) {
    String past = "in: past a limit at line 1: ";
    String deep = "[".repeat(1000) + "]".repeat(1000);
    assertEquals(1, Codecs.values(format, FormatInput.of("in", deep)).size());
    assertEquals(
        List.of(past + "lists and maps nest more than 1000 deep"),
        outcome(format, "[" + deep + "]"));
    assertEquals(List.of("9".repeat(1000)), outcome(format, "9".repeat(1000)));
    assertEquals(
        List.of(past + "a number is longer than 1000 characters"),
        outcome(format, "9".repeat(1001)));
    assertEquals(List.of("1" + "0".repeat(1000)), outcome(format, "1e1000"));
    assertEquals(
        List.of(past + "a number has an exponent beyond 1000"),
        outcome(format, "1e-99999999999999999999"));
  }

  @Test
  void aliasesCannotNestPastTheLimit() {
    String deep = "[".repeat(600) + "*a" + "]".repeat(600);
    assertEquals(
        List.of("in: past a limit at line 2: lists and maps nest more than 1000 deep"),
        outcome(Formats.YAML, "a: &a " + deep.replace("*a", "1") + "\nb: " + deep));
  }

  @Test
  void csvLinesCountQuotedBreaksAndEveryKindOfLineEnd() {
    for (String end : List.of("\n", "\r\n", "\r")) {
      assertEquals(
          "in: a row has 3 cells, but the header names 2 (quote a cell that holds the separator)"
              + " (line 7)",
          last(
              outcome(
                  Formats.CSV.withSkip(1),
                  "t\n\na,\"b\nc\"\n1,\"x\ny\"\n1,2,3\n".replace("\n", end))));
    }
  }

  @Test
  void aRowOfTooManyCellsIsRefused() {
    assertEquals(
        List.of("in: past a limit at line 2: a row has more than 1000000 cells"),
        outcome(Formats.CSV, "a,b\n" + ",".repeat(1_000_000)));
  }

  private static String last(List<String> outcome) {
    return outcome.get(outcome.size() - 1);
  }
}
