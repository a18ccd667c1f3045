package dev.hqlbook.rule;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.StringValue;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryTest {
  private static final DataRecord INNER = DataRecord.of(Map.of("b", new IntValue(5)));
  private static final DataRecord RECORD =
      DataRecord.of(
          Map.of(
              "seven", new IntValue(7),
              "key", new IntValue(2),
              "price", new DecimalValue(new BigDecimal("2.50")),
              "big", new IntValue(9007199254740993L),
              "s", new StringValue("Héron"),
              "nil", Empty.NULL,
              "two. words", new IntValue(1),
              "a", DataRecord.of(Map.of("b", INNER, "end", new IntValue(9))),
              "xs", new ListValue(List.of(new IntValue(10), INNER))));

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          seven / key => 3.5
          seven / 2 => 3.5
          7 / 2 => 3
          7 / 2.0 => 3.5
          cast(seven, 'bigint') / 2 => 3
          price => 2.50
          price * 2 => 5
          0.1 + 0.2 => 0.30000000000000004
          big + 2 => 9007199254740995
          -9223372036854775808 => -9223372036854775808
          -seven % 4 => -3
          1 + 2 & 2 => 3
          1 | 2 * 4 => 9
          2 * 3 ^ 1 => 7
          4 | 1 + 1 => 6
          (1 + 2) & 2 => 2
          10 - 3 - 2 => 5
          key + key => 4
          KEY => none
          `two. words` => 1
          `a.b` => none
          a.`b.b` => none
          demo.seven => 7
          a.b.b => 5
          a.end => 9
          a->b->b + 1 > 5 => true
          xs[0] => 10
          xs[-1].b => 5
          xs[1]->b * 2 => 10
          xs[key] => none
          a['b']['b'] => 5
          nil.x[0] => none
          "it's" => "it's"
          'it''s' => "it's"
          "" => ""
          'a\\\\' => "a\\\\"
          'it\\'s' => "it's"
          "\\"\\t''\\x41\\102\\u00e9\\xc3\\xa9\\U0001F600" => "\\"\\t''ABéé😀"
          /* it's */ 'a -- `b' => "a -- `b"
          length(gone) + length(nil) => 0
          seven NOT IN gone => true
          seven IN gone => false
          CEILING(price) => 3
          nil != 1 => false
          nil = nil => false
          nil + 1 => none
          nil OR true => true
          nil AND false => false
          nil AND true => none
          true OR false AND false => true
          NOT seven = 7 => false
          (seven > 1) = (key > 1) => true
          seven in (1, 7.0) and true => true
          seven IN (7) => true
          10 IN xs => true
          nil NOT IN (1) => false
          seven NOT BETWEEN 1 AND 2 + 5 => false
          nil NOT BETWEEN 1 AND 2 => false
          s LIKE 'H_r%' => true
          s NOT LIKE "%o" => true
          '5%' LIKE '5\\%' => true
          '55' LIKE '5\\%' => false
          CASE WHEN nil THEN 1 WHEN seven > 5 THEN 2 ELSE 3 END => 2
          CASE key WHEN 1 THEN 'x' END => none
          CASE WHEN key = 2 THEN seven > 5 AND s LIKE 'H%' ELSE seven IN (1) END => true
          CASE key WHEN 1 THEN true ELSE CASE WHEN true THEN a.end = 8 END OR false END => false
          abs(-price) => 2.5
          round(price) => 3
          round(-2.5) => -3
          round(1.005, 2) => 1.01
          floor(-0.5) => -1
          CEIL(price) => 3
          upper(s) => "HÉRON"
          lower(nil) => none
          concat(s, nil, '-', price, true) => "Héron-2.50true"
          length('a😀') + length(xs) => 4
          trim('  x ') => "x"
          substring(s, 1, 3) => "ér"
          substring(s, 9) => ""
          cast(' 4.9', "bigint") => 4
          cast(seven, 'string') => "7"
          cast('TRUE', 'boolean') => true
          cast('1.5', 'float') => 1.5
          coalesce(nil, gone, key) => 2
          isNull(gone) => true
          isnull(seven > 1) => false
          """)
  void evaluates(String expression, String expected) {
    assertEquals("{v: " + expected + "}", row("SELECT " + expression + " AS v FROM demo"));
  }

  @Test
  void lineBreaksEndNoQuery() {
    assertEquals("{go: 3.5}", row("SELECT seven\n/\nkey AS\ngo\nFROM d\n\n\n\nWHERE true\n\n\n"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          seven + 1 AS n FROM d WHERE n = 8 => {n: 8}
          a.b.b AS b FROM d WHERE b = 5 => {b: 5}
          seven AS key FROM d WHERE key = 2 => {key: 7}
          coalesce(gone, 0) AS gone FROM d WHERE isNull(gone) => {gone: 0}
          """)
  void whereNamesAColumnUnlessItIsAField(String query, String expected) {
    assertEquals(expected, row("SELECT " + query));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          seven + 1 AS x, x + 1 AS y FROM d => {x: 8, y: 9}
          y AS x, 1 AS y FROM d => {x: none, y: 1}
          seven + 1 AS seven, seven AS alias, d.seven AS field FROM d => {alias: 8, field: 7, seven: 8}
          a.b AS inner INVISIBLE, inner.b AS b FROM d WHERE inner.b = 5 => {b: 5}
          seven invisible FROM d => {:}
          invisible, 1 + invisible AS replace, 2 * except AS except FROM d => {except: none, invisible: none, replace: none}
          ABS(key), IsNull(key) FROM d => {abs: 2, isnull: false}
          * EXCEPT(a, xs, s, big, nil, price, `two. words`, gone) FROM d => {key: 2, seven: 7}
          d.* except(a, xs, s, big, nil, price, `two. words`) replace(key + 1 AS key, key AS s) FROM d => {key: 3, s: 2, seven: 7}
          * REPLACE(0 AS key) EXCEPT(a, xs, s, big, nil, price, `two. words`), key AS k INVISIBLE, k AS j FROM d => {j: 2, key: 0, seven: 7}
          """)
  void selects(String query, String expected) {
    assertEquals(expected, row("SELECT " + query));
  }

  @Test
  void computesEachAliasOnce() {
    StringBuilder sql = new StringBuilder("SELECT 1 AS x0 INVISIBLE");
    for (int i = 0; i < 60; i++) {
      sql.append(", x%d + x%d AS x%d INVISIBLE".formatted(i, i, i + 1));
    }
    assertEquals("{v: " + (1L << 60) + "}", row(sql + ", x60 AS v FROM d"));
  }

  @Test
  void namesColumns() {
    assertEquals(
        "{abs: 2, key: 2, kuiper_field_0: 3, kuiper_field_1: 10, \"x y\": 7}",
        row("select key + 1, abs(key), d.key, xs[0], seven as `x y` from demo as d;"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          SELECT s + 1 FROM d => + needs a number, not the string 'Héron'
          SELECT seven / 0 FROM d => division by zero
          SELECT price & 1 FROM d => & needs a 64-bit integer, not the number 2.50
          SELECT big * big FROM d => numeric overflow
          SELECT * FROM d WHERE seven => WHERE needs a boolean, not the number 7
          SELECT * FROM d WHERE s = 1 => cannot compare the string 'Héron' with the number 1
          SELECT seven.x FROM d => .x needs a map, not the number 7
          SELECT cast(s, 'float') FROM d => cannot cast the string 'Héron' to float
          """)
  void failsTheRecord(String sql, String message) {
    Query query = Query.parse(sql);
    assertEquals(message, assertThrows(Failure.class, () -> query.row(RECORD)).getMessage());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          SELECT count(*) FROM d => the aggregate count is not supported
          SELECT a FROM d GROUP BY TumblingWindow(ss, 1) => GROUP BY is not supported, nor are windows
          SELECT a FROM d LEFT JOIN e ON a = b => JOIN is not supported
          SELECT a FROM d, e => JOIN is not supported
          SELECT a FROM d ORDER BY a => ORDER BY is not supported
          SELECT a FROM d LIMIT 1 => LIMIT is not supported
          SELECT DISTINCT a FROM d => DISTINCT is not supported
          SELECT a FROM d WHERE a IS NULL => IS is not supported
          SELECT a || b FROM d => the operator || is not supported
          SELECT a FROM (SELECT a FROM d) => a query is SELECT
          SELECT a b FROM d => AS or a comma is missing before 'b'
          SELECT a FROM d e => AS or a comma is missing before 'e'
          SELECT 'C:\\data' FROM d => \\d is no escape
          SELECT '\\xff' FROM d => make no UTF-8
          SELECT '\\ud800' FROM d => is no character
          SELECT * EXCEPT(a.b) FROM d => EXCEPT takes the names
          SELECT * REPLACE(a + 1) FROM d => REPLACE takes a value AS
          SELECT a INVISIBLE + 1 FROM d => INVISIBLE must be the last word
          SELECT 1 => a query is SELECT
          SELECT FROM d => a value is missing between SELECT and FROM
          SELECT abs(a FROM d => 'FROM' at line 1, column 14
          SELECT CASE WHEN a THEN 1) + (2 END FROM d => cannot read on from
          SELECT CASE WHEN a THEN END FROM d => a value is missing between THEN and END
          SELECT a, a FROM d => two columns are named 'a'
          SELECT sqrt(a) FROM d => there is no function sqrt
          SELECT abs(a, b) FROM d => abs takes 1 argument, not 2
          SELECT cast(a AS float) FROM d => 'AS' at line 1, column 15
          SELECT cast(a, float) FROM d => cast takes a value and a type in quotes
          SELECT cast(a, 'date') FROM d => not 'date'
          SELECT a FROM d; SELECT b FROM d => 'SELECT' at line 1, column 18
          SELECT 'a FROM d => not closed
          DELETE FROM d => 'DELETE' at line 1, column 1
          """)
  void refuses(String sql, String part) {
    String message = assertThrows(Failure.class, () -> Query.parse(sql)).getMessage();
    assertTrue(message.startsWith("sql: ") && message.contains(part), message);
  }

  @ParameterizedTest
  @CsvSource({
    "(,)",
    "abs(,)",
    "(0 + ,)",
    "CASE WHEN key > 0 THEN , END",
    "CASE WHEN 2 = , THEN 2 END"
  })
  void nestsToTheLimitAndNoFurther(String open, String close) {
    String deepest =
        (open + " ").repeat(SqlTokens.DEEPEST) + "key" + (" " + close).repeat(SqlTokens.DEEPEST);
    assertEquals("{v: 2}", row("SELECT " + deepest + " AS v FROM d"));
    Failure failure = assertThrows(Failure.class, () -> row("SELECT (" + deepest + ") FROM d"));
    assertTrue(failure.getMessage().contains("nest at most"), failure.getMessage());
  }

  @Test
  void anyWordsRunOrFailCleanly() {
    List<String> words =
        List.of(
            ("seven s xs a nil 1 2.5 'x' \"y\" `z` ( ) [ ] , . -> + - * / % & | ^ = < != AND OR NOT IN"
                    + " LIKE BETWEEN CASE WHEN THEN END AS abs( cast( NULL true ; : ? @ { } SELECT FROM"
                    + " EXCEPT( REPLACE( INVISIBLE \\ '")
                .split(" "));
    Random random = new Random(Long.getLong("fuzz.seed", 6));
    int ran = 0;
    for (int i = 0; i < Integer.getInteger("fuzz.rounds", 4000); i++) {
      StringBuilder sql = new StringBuilder(i % 2 == 0 ? "SELECT" : "SELECT * FROM d WHERE");
      random
          .ints(1 + random.nextInt(5), 0, words.size())
          .forEach(w -> sql.append(" " + words.get(w)));
      try {
        Query.parse(sql + (i % 2 == 0 ? " FROM d" : "")).row(RECORD);
        ran++;
      } catch (Failure clean) {
        assertTrue(!clean.getMessage().contains("net.sf"), sql.toString());
      } catch (RuntimeException e) {
        throw new AssertionError(sql.toString(), e);
      }
    }
    assertTrue(ran > 100, "only " + ran + " queries ran");
  }

  private static String row(String sql) {
    return Printer.of(Query.parse(sql).row(RECORD));
  }
}
