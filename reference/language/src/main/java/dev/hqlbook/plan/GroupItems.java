package dev.hqlbook.plan;

import dev.hqlbook.eval.Code;
import dev.hqlbook.format.json.ValueExcerpt;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * Takes the items of one group, and keeps only their aggregates. As a list it has just the first
 * items, as many as a diagnostic can show; nothing else looks at them.
 */
public final class GroupItems extends AbstractList<Value> implements Fold, RandomAccess {
  /** A note cuts a value short before this many characters. */
  private static final int SHOWN = 128;

  /** So many items take less room than the folds would, and most of many groups have no more. */
  private static final int FEW = 4;

  private static final Value[] NONE = {};

  private final List<RouteCode.Prepared> routes;
  private final boolean exact;

  /** The first items. They are all the items until there are {@link #aggregates}. */
  private Value[] first = NONE;

  /** Each aggregate's fold, until it is replaced by its result. */
  private Object @Nullable [] aggregates;

  private int charactersLeft;

  /** If {@code exact}, a failure's notes are to be those that the whole list would give. */
  public GroupItems(List<RouteCode.Prepared> routes, boolean exact) {
    this.routes = routes;
    this.exact = exact;
    charactersLeft = exact ? SHOWN : 0;
  }

  /** The code of the aggregate at {@code index}, given that of the group's items. */
  public static Code aggregate(Code items, int index) {
    return frame -> ((GroupItems) ((ListValue) items.run(frame)).items()).aggregate(index);
  }

  private Value aggregate(int index) {
    Object known = aggregates == null ? begin(index) : aggregates[index];
    if (known instanceof Fold fold) {
      fold.end();
      known = fold.result();
      if (aggregates != null) {
        aggregates[index] = known;
      }
    }
    return (Value) known;
  }

  /** An aggregate's fold, given the first items. */
  private Fold begin(int index) {
    RouteCode.Prepared route = routes.get(index);
    Fold fold = exact ? route.exactly(route::newFold) : route.quickly(route::newFold);
    for (Value item : first) {
      fold.accept(item);
    }
    return fold;
  }

  private Object[] folds() {
    if (aggregates == null) {
      Object[] begun = new Object[routes.size()];
      Arrays.setAll(begun, this::begin);
      aggregates = begun;
      first = exact ? first : NONE;
    }
    return aggregates;
  }

  @Override
  public boolean accept(Value item) {
    boolean waits = aggregates == null && first.length < FEW;
    if (!waits) {
      for (Object aggregate : folds()) {
        ((Fold) aggregate).accept(item);
      }
    }
    if (waits || charactersLeft > 0) {
      charactersLeft -= exact ? ValueExcerpt.of(item).length() : 0;
      first = appended(first, item);
    }
    return true;
  }

  @Override
  public Value result() {
    return new ListValue(this);
  }

  /**
   * Its result is a list of each aggregate's part, or for a few items {@code some} list of them.
   */
  @Override
  public Fold part() {
    return new Fold() {
      private Value[] few = NONE;
      private Fold @Nullable [] parts;

      @Override
      public boolean accept(Value item) {
        if (parts == null && few.length < FEW) {
          few = appended(few, item);
          return true;
        } else if (parts == null) {
          parts = new Fold[routes.size()];
          Arrays.setAll(parts, i -> routes.get(i).quickly(routes.get(i)::newFold).part());
          for (Value earlier : few) {
            accept(earlier);
          }
        }
        for (Fold part : Objects.requireNonNull(parts)) {
          part.accept(item);
        }
        return true;
      }

      @Override
      public Value result() {
        return parts == null
            ? new Some(new ListValue(Arrays.asList(few)))
            : new ListValue(Arrays.stream(parts).map(Fold::result).toList());
      }
    };
  }

  @Override
  public boolean merge(Value part) {
    if (part instanceof Some few) {
      return Fold.super.merge(few.content());
    }
    List<Value> results = ((ListValue) part).items();
    Object[] folds = folds();
    for (int i = 0; i < folds.length; i++) {
      ((Fold) folds[i]).merge(results.get(i));
    }
    return true;
  }

  private static Value[] appended(Value[] items, Value item) {
    Value[] longer = Arrays.copyOf(items, items.length + 1);
    longer[items.length] = item;
    return longer;
  }

  @Override
  public Value get(int index) {
    return first[index];
  }

  @Override
  public int size() {
    return first.length;
  }
}
