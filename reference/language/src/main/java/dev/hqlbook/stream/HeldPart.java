package dev.hqlbook.stream;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.List;

/** The part of a fold that cannot summarise: it holds the values, to be given in order later. */
final class HeldPart implements Fold {
  /** A stretch that expands past this is given up, and then runs without being held. */
  private static final int MOST_VALUES = 1 << 21;

  private final List<Value> values = new ArrayList<>();

  @Override
  public boolean accept(Value value) {
    if (values.size() == MOST_VALUES) {
      throw new Failure(Kind.LIMIT_EXCEEDED, "a part has too many values");
    }
    return values.add(value);
  }

  @Override
  public Value result() {
    return new ListValue(values);
  }
}
