package dev.hqlbook.value;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.value.convert.Scalars;
import dev.hqlbook.value.operator.SortKeys;
import dev.hqlbook.value.text.Notation;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CellsTest {
  private static final List<String> TEXTS =
      List.of("", " ", "1", "01", "1.0", " 1e0", "10", "1000", "-1", "0", "-0", "x", "TRUE", "1.5");

  private static StringValue cell(String text) {
    return new StringValue(text, Notation.UNSTATED);
  }

  private static DecimalValue decimal(String digits) {
    return new DecimalValue(new BigDecimal(digits));
  }

  @Test
  void eachNotationReadsWhatItSettles() {
    // The text, then its reading when unstated, under semicolons, with a point and with a comma.
    String table =
        """
        4.5|4.5|4.5|4.5|-
        4,5|-|4.5|-|4.5
        1.250|1.250|-|1.250|1250
        -1.250|-1.250|-|-1.250|-1250
        1,250|-|1.250|1250|1.250
        0.250|0.250|0.250|0.250|-
        1234.567|1234.567|1234.567|1234.567|-
        1,250.50|1250.50|1250.50|1250.50|-
        1.250,50|1250.50|1250.50|-|1250.50
        1,250,000|-|-|1250000|-
        1.250.000|-|-|-|1250000
        12,34,567.5|1234567.5|1234567.5|1234567.5|-
        1,5e2|-|150|-|150
        \u00a07\u00a0|7|7|7|7
        1,25.50|-|-|-|-
        1.2.3|-|-|-|-
        1,2,3|-|-|-|-
        1.250,5,0|-|-|-|-
        ,250.5|-|-|-|-
        01.02.2024|-|-|-|-
        .|-|-|-|-
        ,|-|-|-|-
        1e|-|-|-|-
        """;
    for (String row : table.lines().toList()) {
      String[] parts = row.split("\\|", -1);
      int column = 1;
      for (Notation notation : Notation.values()) {
        Value read = Scalars.toDecimal(new StringValue(parts[0], notation));
        assertEquals(parts[column++], read == null ? "-" : Printer.of(read), row + " " + notation);
      }
    }
  }

  @Test
  void anIntIsWholeAndHasAllItsDigits() {
    assertEquals(new IntValue(-1250), Scalars.toInt(cell("-1,250.00")));
    assertEquals(new IntValue(-135), Scalars.toInt(cell("−1.35E+02")));
    assertEquals(new IntValue(12), Scalars.toInt(new StringValue("12.000", Notation.POINT)));
    for (String text : List.of("12.5", "12.01", "1e3", "1.0e3", "12.000", "9223372036854775808")) {
      assertNull(Scalars.toInt(cell(text)), text);
    }
  }

  @Test
  void aCellStandsForWhatATypedReadMakesOfIt() {
    assertTrue(Scalars.readsAs(cell(" 12.0"), new IntValue(12)));
    assertTrue(Scalars.readsAs(cell("1,250.50"), decimal("1250.50")));
    assertFalse(Scalars.readsAs(cell("1,250.50"), decimal("1250.5")));
    assertTrue(Scalars.readsAs(cell(" "), Empty.NONE));
    assertFalse(Scalars.readsAs(cell("0"), Empty.NONE));
  }

  @Test
  void aDoubtFailsOnlyWhereItDecides() {
    StringValue doubtful = new StringValue("1.250", Notation.SEMICOLONS);
    assertFalse(Equality.equal(doubtful, new IntValue(0)));
    assertTrue(Order.compare(doubtful, cell("x")) < 0);
    for (Value reading : List.of(new IntValue(1250), decimal("1.25"))) {
      assertThrows(Failure.class, () -> Equality.equal(reading, doubtful));
      assertThrows(Failure.class, () -> Order.compare(doubtful, reading));
      assertThrows(Failure.class, () -> new EqualityIndex(List.of(doubtful)).positionsOf(reading));
      assertThrows(Failure.class, () -> SetValue.of(List.of(reading)).contains(doubtful));
    }
  }

  @Test
  void indexesAndSetsFindWhatTheOperatorFinds() {
    Random random = new Random(1);
    int found = 0;
    for (int round = 0; round < 400; round++) {
      int shape = round % 4;
      List<Value> held =
          Stream.generate(() -> key(random, shape)).limit(1 + random.nextInt(40)).toList();
      EqualityIndex index = new EqualityIndex(held);
      SetValue set = SetValue.of(held);
      for (int i = 0; i < 30; i++) {
        Value wanted = key(random, shape);
        List<Integer> expected =
            IntStream.range(0, held.size())
                .filter(at -> Equality.equal(held.get(at), wanted))
                .boxed()
                .toList();
        found += expected.size();
        assertEquals(expected, index.positionsOf(wanted), Printer.of(wanted));
        assertEquals(
            set.toList().stream().anyMatch(member -> Equality.equal(member, wanted)),
            set.contains(wanted),
            Printer.of(wanted));
        set = set.union(SetValue.of(List.of(key(random, shape))));
      }
    }
    assertTrue(found > 1000);
  }

  @Test
  void ranksSortAsTheOperatorCompares() {
    SortKeys keys = SortKeys.forSorting();
    for (String a : TEXTS) {
      for (String b : TEXTS) {
        assertEquals(
            Integer.signum(Order.compare(cell(a), cell(b))),
            Integer.signum(SortKeys.compare(keys.rank(cell(a)), keys.rank(cell(b)))),
            a + " and " + b);
      }
    }
  }

  private static Value key(Random random, int shape) {
    List<Value> leaves = new ArrayList<>(List.of(leaf(random), leaf(random)));
    return switch (shape) {
      case 0 -> leaves.get(0);
      case 1 -> new ListValue(leaves);
      case 2 -> DataRecord.of(Map.of("a", leaves.get(0), "b", leaves.get(1)));
      default -> RecordValue.pair(leaves.get(0), leaves.get(1));
    };
  }

  private static Value leaf(Random random) {
    String text = TEXTS.get(random.nextInt(TEXTS.size()));
    return switch (random.nextInt(8)) {
      case 0, 1, 2 -> cell(text);
      case 3 -> new StringValue(text);
      case 4 -> new StringValue("1,5", random.nextBoolean() ? Notation.COMMA : Notation.POINT);
      case 5 -> new IntValue(List.of(0, 1, 10, 1000).get(random.nextInt(4)));
      case 6 -> random.nextBoolean() ? decimal("1.50") : new FloatValue(1);
      default -> BoolValue.of(random.nextBoolean());
    };
  }
}
