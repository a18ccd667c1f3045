package dev.hqlbook.sink;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.StringValue;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TemplateTest {
  private static final long NOW = Instant.parse("2031-03-09T17:08:07.120Z").toEpochMilli();
  private static final DataRecord RECORD =
      DataRecord.of(
          Map.of(
              "a",
              new StringValue("{{.b}}"),
              "b",
              DataRecord.of(Map.of("é", new StringValue("x")))));

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          {{.a}}/{{ .b.é }}}.csv => {{.b}}/x}.csv
          {{index . 0 "a"}} => {{.b}}
          {{now|date "2006-01-02T15:04:05.000Z07:00"}} => 2031-03-09T17:08:07.120Z
          {{now | date "20060102150405"}} => 20310309170807
          {{now | date "06 1 2 3 4 5 PM pm"}} => 31 3 9 5 8 7 PM pm
          {{now | date "Monday Mon January Jan Month"}} => Sunday Sun March Mar Month
          {{now | date "x_2006_2 002 05.999 -0700 MST"}} => x_2031 9 068 07.12 +0000 UTC
          {{now | date "x_215__204"}} => x 917 6808
          {{now | date "2006.01.02"}} => 2031.03.09
          """)
  void fills(String template, String expected) {
    assertEquals(expected, fill(template));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{{}}",
        "{{.}}",
        "{{a}}",
        "{{.a.}}",
        "{{- .a}}",
        "{{.a | upper}}",
        "{{index . 1 \"a\"}}"
      })
  void refusesOtherFormsByName(String form) {
    Failure refusal = assertThrows(Failure.class, () -> Template.parse("path", "x" + form));
    assertTrue(refusal.getMessage().startsWith("path has " + form), refusal.getMessage());
  }

  @Test
  void anyTextFillsOrFailsCleanly() {
    List<String> parts =
        List.of(
            "{{",
            "}}",
            "{",
            "}",
            ".a",
            ".b",
            ".é",
            " ",
            "\"",
            "/",
            "{{now | date \"",
            "\"}}",
            "0",
            "2",
            "_",
            ".9",
            "Z07",
            "'",
            "[");
    Random random = new Random(Long.getLong("fuzz.seed", 6));
    int filled = 0;
    for (int i = 0; i < Integer.getInteger("fuzz.rounds", 20_000); i++) {
      String text =
          random
              .ints(random.nextInt(9), 0, parts.size())
              .mapToObj(parts::get)
              .collect(Collectors.joining());
      try {
        String result = fill(text);
        assertTrue(text.contains("{{") || result.equals(text), text);
        filled += text.contains("{{") ? 1 : 0;
      } catch (Failure refusal) {
        assertTrue(text.contains("{{") && refusal.getMessage().startsWith("path "), text);
      }
    }
    assertTrue(filled > 100, filled + " templates were filled");
  }

  @ParameterizedTest
  @CsvSource({
    "PREFIX, d.e/a.csv, d.e/7-a.csv",
    "SUFFIX, d.e/a, d.e/a-7",
    "SUFFIX, a.csv.gz, a.csv-7.gz",
    "SUFFIX, d/.log, d/.log-7",
    "NONE, a.b.csv, a.b_000007.csv",
    "NONE, a.csv.ZST, a_000007.csv.ZST",
    "NONE, d.e/a.gz, d.e/a_000007.gz"
  })
  void namesFiles(NamePattern pattern, String path, String expected) {
    assertEquals(expected, pattern.name(path, 7));
  }

  @Test
  void numberedNamesSortInTheOrderOfWriting() {
    List<String> names =
        LongStream.of(0, 1, 999_999, 1_000_000, 9_999_999, 10_000_000)
            .mapToObj(mark -> NamePattern.NONE.name("a.csv", mark))
            .toList();
    assertEquals(names.stream().sorted().toList(), names);
  }

  private static String fill(String text) {
    return Template.parse("path", text).fill(RECORD, NOW, (hole, value) -> Printer.bare(value));
  }
}
