package dev.hqlbook.plan;

import dev.hqlbook.eval.Code;
import dev.hqlbook.format.json.ValueExcerpt;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Value;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.RandomAccess;

/**
 * Takes the items of one group, and keeps only their aggregates. As a list it has just the first
 * items, as many as a diagnostic can show; nothing else looks at them.
 */
public final class GroupItems extends AbstractList<Value> implements Fold, RandomAccess {
  /** A note cuts a value short before this many characters. */
  private static final int SHOWN = 128;

  /** Each aggregate's fold, until it is replaced by its result. */
  private final Object[] aggregates;

  private List<Value> first = List.of();
  private int charactersLeft;

  /** If {@code exact}, a failure's notes are to be those that the whole list would give. */
  public GroupItems(List<RouteCode.Prepared> routes, boolean exact) {
    aggregates = new Object[routes.size()];
    for (int i = 0; i < aggregates.length; i++) {
      RouteCode.Prepared route = routes.get(i);
      aggregates[i] = exact ? route.exactly(route::newFold) : route.quickly(route::newFold);
    }
    charactersLeft = exact ? SHOWN : 0;
  }

  /** The code of the aggregate at {@code index}, given that of the group's items. */
  public static Code aggregate(Code items, int index) {
    return frame -> ((GroupItems) ((ListValue) items.run(frame)).items()).aggregate(index);
  }

  private Value aggregate(int index) {
    if (aggregates[index] instanceof Fold fold) {
      fold.end();
      aggregates[index] = fold.result();
    }
    return (Value) aggregates[index];
  }

  @Override
  public boolean accept(Value item) {
    if (charactersLeft > 0) {
      charactersLeft -= ValueExcerpt.of(item).length();
      first = first.isEmpty() ? new ArrayList<>(1) : first;
      first.add(item);
    }
    for (Object aggregate : aggregates) {
      ((Fold) aggregate).accept(item);
    }
    return true;
  }

  @Override
  public Value result() {
    return new ListValue(this);
  }

  @Override
  public Fold part() {
    Fold[] parts = new Fold[aggregates.length];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = ((Fold) aggregates[i]).part();
    }
    return new Fold() {
      @Override
      public boolean accept(Value item) {
        for (Fold part : parts) {
          part.accept(item);
        }
        return true;
      }

      @Override
      public Value result() {
        Value[] results = new Value[parts.length];
        for (int i = 0; i < results.length; i++) {
          results[i] = parts[i].result();
        }
        return new ListValue(Arrays.asList(results));
      }
    };
  }

  @Override
  public boolean merge(Value part) {
    List<Value> results = ((ListValue) part).items();
    for (int i = 0; i < aggregates.length; i++) {
      ((Fold) aggregates[i]).merge(results.get(i));
    }
    return true;
  }

  @Override
  public Value get(int index) {
    return first.get(index);
  }

  @Override
  public int size() {
    return first.size();
  }
}
