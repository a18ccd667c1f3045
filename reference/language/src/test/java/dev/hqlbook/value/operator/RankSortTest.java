package dev.hqlbook.value.operator;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.hqlbook.value.DecimalValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the radix sort to a plain stable sort by comparison. */
class RankSortTest {
  private static final List<String> PIECES =
      List.of("", "\0", "a", "b", "þ", "ÿ", "Ā", "\uFFFD", "😀", "😁", "a long shared start ");

  private final Random random = new Random(18);

  @Test
  void agreesWithComparing() {
    List<Supplier<Value>> leaves =
        List.of(
            this::number,
            () -> text(""),
            () -> text("2024-05-"),
            () -> random.nextBoolean() ? number() : text(""),
            () -> random.nextInt(9) == 0 ? Empty.NONE : number(),
            () -> random.nextInt(9) == 0 ? Empty.NULL : text("id-"));
    for (Supplier<Value> leaf : leaves) {
      check(leaf);
      check(() -> new Descending(leaf.get()));
      check(() -> list(leaf));
      check(() -> new Descending(list(() -> new Descending(leaf.get()))));
    }
  }

  private void check(Supplier<Value> rank) {
    List<Value> ranks = Stream.generate(rank).limit(4000).toList();
    List<Value> positions = IntStream.range(0, 4000).<Value>mapToObj(IntValue::new).toList();
    List<Value> expected = new ArrayList<>(positions);
    expected.sort((a, b) -> SortKeys.compare(at(ranks, a), at(ranks, b)));
    assertEquals(expected, RankSort.sorted(positions, ranks));
  }

  private static Value at(List<Value> ranks, Value position) {
    return ranks.get((int) ((IntValue) position).value());
  }

  private Value list(Supplier<Value> member) {
    return new ListValue(Stream.generate(member).limit(random.nextInt(3)).toList());
  }

  private Value number() {
    int small = random.nextInt(41) - 20;
    return switch (random.nextInt(5)) {
      case 0 -> new IntValue(small);
      case 1 -> new IntValue((1L << 60) * Integer.signum(small) + random.nextInt(300));
      case 2 -> new DecimalValue(BigDecimal.valueOf(small, random.nextInt(3)));
      case 3 -> new FloatValue(-(small / 10.0));
      default -> new FloatValue(random.nextGaussian() * 1e18);
    };
  }

  private Value text(String start) {
    StringBuilder text = new StringBuilder(start);
    random.ints(random.nextInt(5), 0, PIECES.size()).forEach(i -> text.append(PIECES.get(i)));
    return new StringValue(text.toString());
  }
}
