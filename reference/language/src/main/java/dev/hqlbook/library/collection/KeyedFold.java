package dev.hqlbook.library.collection;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.CallArguments;
import dev.hqlbook.builtin.StepFunction;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.value.Key;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Gives each element to a fold for its key. The keys keep the order of first sight. See {@code
 * book/language/aggregates.md}.
 */
public final class KeyedFold implements Fold {
  private final Call call;
  private final Supplier<UnaryOperator<Value>> keyFunctions;
  private final UnaryOperator<Value> keyOf;
  private final Supplier<Fold> newFold;
  private final Function<Map<Key, Fold>, Value> finish;
  private final Map<Key, Fold> folds = new LinkedHashMap<>();

  /**
   * One pass of a call.
   *
   * @param keyFunctions gives the function from an element to its key, anew for each pass
   * @param finish makes the result of each key's fold
   */
  public KeyedFold(
      Call call,
      Supplier<UnaryOperator<Value>> keyFunctions,
      Supplier<Fold> newFold,
      Function<Map<Key, Fold>, Value> finish) {
    this.call = call;
    this.keyFunctions = keyFunctions;
    this.keyOf = keyFunctions.get();
    this.newFold = newFold;
    this.finish = finish;
  }

  /** The key function that is a call's second argument. */
  public static Supplier<UnaryOperator<Value>> by(Call call) {
    return () -> new StepFunction(call, 1)::apply;
  }

  @Override
  public boolean accept(Value value) {
    foldOf(keyOf.apply(value)).accept(value);
    return true;
  }

  @Override
  public Value result() {
    return finish.apply(folds);
  }

  /** Its result is a list in which each key is followed by the result of that key's part. */
  @Override
  public Fold part() {
    return new KeyedFold(call, keyFunctions, newFold.get()::part, KeyedFold::alternating);
  }

  @Override
  public boolean merge(Value part) {
    List<Value> entries = ((ListValue) part).items();
    for (int i = 0; i < entries.size(); i += 2) {
      foldOf(entries.get(i)).merge(entries.get(i + 1));
    }
    return true;
  }

  private Fold foldOf(Value value) {
    Key key = new Key(value);
    Fold fold = folds.get(key);
    if (fold == null) {
      CallArguments.requireRoom(call, folds.size());
      fold = newFold.get();
      folds.put(key, fold);
    }
    return fold;
  }

  private static Value alternating(Map<Key, Fold> parts) {
    List<Value> entries = new ArrayList<>(2 * parts.size());
    parts.forEach(
        (key, part) -> {
          entries.add(key.value());
          entries.add(part.result());
        });
    return new ListValue(entries);
  }
}
