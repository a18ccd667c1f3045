package dev.hqlbook.library.collection;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.CallArguments;
import dev.hqlbook.builtin.CallSite;
import dev.hqlbook.builtin.ElementPosition;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.stream.Receiver;
import dev.hqlbook.stream.Stage;
import dev.hqlbook.types.Type;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.EqualityIndex;
import dev.hqlbook.value.FunctionValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.DataTimes;
import dev.hqlbook.value.operator.DataNumbers;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Steps that join two sequences. One side is buffered, and the other is streamed. See {@code
 * book/language/joins.md}.
 */
public final class Joins {
  private static final int LEFT_KEY = 2;
  private static final int RIGHT_KEY = 3;
  private static final int ON = 4;
  private static final int INTO = 5;

  private static final String MATCHING =
      "(values: $<T>, others: Seq<U>, *, left?: T -> K, right?: U -> Like<K>,"
          + " on?: (T, U) -> Bool";

  private Joins() {}

  public static Family family() {
    Family family = new Family("Joins");
    matching(
            family,
            "join<T, U, K, R>" + MATCHING + ", into: (T, U) -> R): $<R>",
            "`into` of each pair that matches, by left position and then right. A pair matches"
                + " when its keys are equal and present, and `on` is true.",
            call -> pairing(call, false, false))
        .over("Seq", "Stream");
    family.stage(
        "join<T, U>(values: Seq<T>, others: Seq<U>, by: (T, U) -> Bool): List<Pair<T, U>>",
        "The Pairs for which the function is true.",
        call -> everyPair(call, Joins::pairIfTrue));
    matching(
            family,
            "left_join<T, U, K, R>" + MATCHING + ", into: (T, Option<U>) -> R): $<R>",
            "As `join`, but a left element with no match is kept, and paired with `none`.",
            call -> pairing(call, true, false))
        .over("Seq", "Stream");
    family
        .fold(
            "right_join<T, U, K, R>" + MATCHING + ", into: (Option<T>, U) -> R): $<R>",
            "The mirror of `left_join`: it keeps every right element, and follows their order.",
            call -> CallArguments.gathering(call, lefts -> rightJoin(call, lefts)))
        .over("Seq")
        .refinedBy(Joins::requireCondition);
    matching(
            family,
            "full_join<T, U, K, R>" + MATCHING + ", into: (Option<T>, Option<U>) -> R): $<R>",
            "As `left_join`, followed by the right elements that nothing matched.",
            call -> pairing(call, true, true))
        .over("Seq");
    family.stage(
        "cross_join<T, U, R>(values: Seq<T>, others: Seq<U>, *, into: (T, U) -> R): Seq<R>",
        "`into` of every pair.",
        call -> everyPair(call, (result, x, y, next) -> next.accept(result)));
    matching(
            family,
            "semi_join<T, U, K>" + MATCHING + "): $<T>",
            "The left elements that have a match, each once.",
            call -> keeping(call, true))
        .over("Seq", "Stream");
    matching(
            family,
            "anti_join<T, U, K>" + MATCHING + "): $<T>",
            "The left elements that have no match.",
            call -> keeping(call, false))
        .over("Seq", "Stream");
    return family;
  }

  private static Builtin matching(
      Family family, String signature, String description, Builtin.Staged body) {
    return family.stage(signature, description, body).refinedBy(Joins::requireCondition);
  }

  private static Type requireCondition(CallSite site) {
    String name = "`" + site.name() + "`";
    if (site.has(LEFT_KEY) != site.has(RIGHT_KEY)) {
      throw site.mismatch(name + " needs `left` and `right` together", site.span());
    }
    if (!site.has(LEFT_KEY) && !site.has(ON)) {
      throw site.mismatch(name + " needs the keys `left` and `right`, or `on`", site.span());
    }
    return site.result();
  }

  /** An inner, left or full join. A side is passed as an Option when the other is kept whole. */
  private static Stage pairing(Call call, boolean keepsLeft, boolean keepsRight) {
    Side rights = new Side(call, call.elements(1).toList(), false);
    FunctionValue into = call.function(INTO);
    return next ->
        new Receiver() {
          private final Pass pass = rights.pass();
          private final BitSet matched = new BitSet();
          private boolean wanting = true;

          @Override
          public boolean accept(Value x) {
            Value left = keepsRight ? new Some(x) : x;
            boolean found =
                pass.forEachMatch(
                    x,
                    index -> {
                      matched.set(index);
                      Value y = rights.elements.get(index);
                      return send(x, left, keepsLeft ? new Some(y) : y);
                    });
            return (keepsLeft && !found) ? send(x, left, Empty.NONE) : wanting;
          }

          private boolean send(Value x, Value left, Value right) {
            wanting = next.accept(pass.call(into, left, right, x));
            return wanting;
          }

          @Override
          public void end() {
            for (int i = 0; keepsRight && wanting && i < rights.elements.size(); i++) {
              if (!matched.get(i)) {
                wanting = next.accept(into.call(Empty.NONE, new Some(rights.elements.get(i))));
              }
            }
          }
        };
  }

  private static Value rightJoin(Call call, List<Value> lefts) {
    Pass pass = new Side(call, lefts, true).pass();
    FunctionValue into = call.function(INTO);
    List<Value> results = new ArrayList<>();
    Receiver all =
        result -> {
          CallArguments.requireRoom(call, results.size());
          return results.add(result);
        };
    for (Value y : call.elements(1).toList()) {
      if (!pass.forEachMatch(y, i -> all.accept(pass.call(into, new Some(lefts.get(i)), y, y)))) {
        all.accept(pass.call(into, Empty.NONE, y, y));
      }
    }
    return new ListValue(results);
  }

  private static Stage keeping(Call call, boolean withMatch) {
    Side rights = new Side(call, call.elements(1).toList(), false);
    return next -> {
      Pass pass = rights.pass();
      return x -> pass.forEachMatch(x, index -> false) != withMatch || next.accept(x);
    };
  }

  /** What becomes of a pair, given the function's result for it. */
  private interface PairStep {
    boolean accept(Value result, Value x, Value y, Receiver next);
  }

  private static boolean pairIfTrue(Value result, Value x, Value y, Receiver next) {
    return result != BoolValue.TRUE || next.accept(RecordValue.pair(x, y));
  }

  private static Stage everyPair(Call call, PairStep step) {
    List<Value> rights = call.elements(1).toList();
    return next -> {
      ElementPosition position = new ElementPosition(call, 0);
      return x -> {
        position.advance();
        for (Value y : rights) {
          if (!step.accept(position.call(call.function(2), x, y, x), x, y, next)) {
            return false;
          }
        }
        return true;
      };
    };
  }

  /** The side that is held, with its positions by key if the join has keys. */
  private static final class Side {
    private final Call call;
    private final List<Value> elements;
    private final boolean isLeft;
    private final EqualityIndex byKey;

    /** The first key that is there, which shows of what kind they are. */
    private final Value sample;

    Side(Call call, List<Value> elements, boolean isLeft) {
      this.call = call;
      this.elements = elements;
      this.isLeft = isLeft;
      ElementPosition position = new ElementPosition(call, isLeft ? 0 : 1);
      List<Value> keys = new ArrayList<>();
      for (int i = 0; call.has(LEFT_KEY) && i < elements.size(); i++) {
        position.advance();
        keys.add(position.call(call.function(isLeft ? LEFT_KEY : RIGHT_KEY), elements.get(i)));
      }
      byKey = new EqualityIndex(keys);
      sample =
          keys.stream().filter(key -> !DataNumbers.isAbsent(key)).findFirst().orElse(Empty.NONE);
    }

    Pass pass() {
      return new Pass(this);
    }
  }

  /** The other side's elements going past a held side. */
  private static final class Pass {
    private final Side held;
    private final ElementPosition position;

    Pass(Side held) {
      this.held = held;
      this.position = new ElementPosition(held.call, held.isLeft ? 1 : 0);
    }

    /** Gives the position of each match until {@code more} is false. Says if there was one. */
    boolean forEachMatch(Value element, IntPredicate more) {
      position.advance();
      List<Integer> candidates = candidates(element);
      int count = candidates == null ? held.elements.size() : candidates.size();
      boolean found = false;
      for (int i = 0; i < count; i++) {
        int index = candidates == null ? i : candidates.get(i);
        if (satisfies(element, held.elements.get(index))) {
          found = true;
          if (!more.test(index)) {
            break;
          }
        }
      }
      return found;
    }

    Value call(FunctionValue function, Value x, Value y, Value element) {
      return position.call(function, x, y, element);
    }

    /** The positions that share the element's key, or null if the join has no keys. */
    private @Nullable List<Integer> candidates(Value element) {
      if (!held.call.has(LEFT_KEY)) {
        return null;
      }
      FunctionValue keyOf = held.call.function(held.isLeft ? RIGHT_KEY : LEFT_KEY);
      Value key = position.call(keyOf, element);
      try {
        List<Integer> positions = held.byKey.positionsOf(key);
        if (positions.isEmpty()) {
          DataTimes.requireAlike(key, held.sample);
        }
        return positions;
      } catch (Failure failure) {
        throw position.blame(failure, element);
      }
    }

    private boolean satisfies(Value element, Value other) {
      Value x = held.isLeft ? other : element;
      Value y = held.isLeft ? element : other;
      return !held.call.has(ON) || call(held.call.function(ON), x, y, element) == BoolValue.TRUE;
    }
  }
}
