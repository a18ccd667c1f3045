package dev.hqlbook.library.collection;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.CallArguments;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.builtin.StepFunction;
import dev.hqlbook.stream.Concatenation;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.stream.Receiver;
import dev.hqlbook.stream.Stage;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.RecordValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Steps that batch, window, pair or flatten elements. See {@code book/language/steps.md}. */
public final class Reshaping {
  private Reshaping() {}

  public static Family family() {
    Family family = new Family("Batching and flattening");
    String collect = "Lists of `n` consecutive elements. The last may be shorter.";
    family
        .stage("collect<T>(values: Seq<T>, n: Int): List<List<T>>", collect, Reshaping::collect)
        .is(Builtin.Trait.KEEPS_POSITIONS);
    family
        .stage(
            "collect<T>(values: Stream<T>, n: Int): Stream<List<T>>", collect, Reshaping::collect)
        .is(Builtin.Trait.KEEPS_POSITIONS);
    String emit = "The members of each element, in order.";
    Builtin.Staged spreading = call -> next -> value -> spread(value, next);
    family
        .stage("emit<T>(values: Seq<Seq<T>>): List<T>", emit, spreading)
        .is(Builtin.Trait.KEEPS_POSITIONS);
    family
        .stage("emit<T>(values: Stream<Seq<T>>): Stream<T>", emit, spreading)
        .is(Builtin.Trait.KEEPS_POSITIONS);
    String flatMap = "The members of the function of each element: `map`, then `emit`.";
    family
        .stage(
            "flat_map<T, U>(values: Seq<T>, by: T -> Seq<U>): List<U>", flatMap, Reshaping::flatMap)
        .is(Builtin.Trait.KEEPS_POSITIONS);
    family
        .stage(
            "flat_map<T, U>(values: Stream<T>, by: T -> Seq<U>): Stream<U>",
            flatMap,
            Reshaping::flatMap)
        .is(Builtin.Trait.KEEPS_POSITIONS);
    family.stage(
        "window<T>(values: Seq<T>, n: Int): List<List<T>>",
        "Every run of `n` neighbours. The runs overlap, and none is short.",
        Reshaping::window);
    family.stage(
        "enumerate<T>(values: Seq<T>): List<Pair<Int, T>>",
        "Each element paired with its position, from 0.",
        call -> Reshaping::enumerate);
    String zip = "Pairs of the elements at each position, until the shorter side ends.";
    family.stage(
        "zip<T, U>(values: Seq<T>, others: Seq<U>): List<Pair<T, U>>", zip, Reshaping::zip);
    family.stage(
        "zip<T, U>(values: Seq<T>, others: Stream<U>): Seq<Pair<T, U>>", zip, Reshaping::zip);
    family
        .stage("zip<T, U>(values: Stream<T>, others: $<U>): $<Pair<T, U>>", zip, Reshaping::zip)
        .over("Seq", "Stream");
    return family;
  }

  private static Stage collect(Call call) {
    long size = CallArguments.size(call, 1);
    return next ->
        new Receiver() {
          private List<Value> batch = new ArrayList<>();

          @Override
          public boolean accept(Value value) {
            CallArguments.requireRoom(call, batch.size());
            batch.add(value);
            return batch.size() < size || pass();
          }

          @Override
          public void end() {
            if (!batch.isEmpty()) {
              pass();
            }
          }

          private boolean pass() {
            ListValue full = new ListValue(batch);
            batch = new ArrayList<>();
            return next.accept(full);
          }
        };
  }

  private static Stage flatMap(Call call) {
    return next -> {
      StepFunction by = new StepFunction(call, 1);
      return value -> {
        Value members = by.applyOrRecover(value);
        return members == null || spread(members, next);
      };
    };
  }

  /** Passes on the members, and says whether {@code next} wants more after them. */
  private static boolean spread(Value members, Receiver next) {
    boolean[] wanting = {true};
    Flow.of((Elements) members).drain(member -> wanting[0] = next.accept(member));
    return wanting[0];
  }

  private static Stage window(Call call) {
    long size = CallArguments.size(call, 1);
    return next -> {
      Elements[] run = {ListValue.EMPTY};
      // Neighbouring runs share their storage, so a wide window costs no more than a narrow one.
      return value -> {
        CallArguments.requireRoom(call, run[0].toList().size());
        run[0] = Concatenation.of(run[0], new ListValue(List.of(value)));
        List<Value> items = run[0].toList();
        if (items.size() < size) {
          return true;
        }
        run[0] = new ListValue(items.subList(1, items.size()));
        return next.accept(new ListValue(items));
      };
    };
  }

  private static Receiver enumerate(Receiver next) {
    long[] position = {0};
    return value -> next.accept(RecordValue.pair(new IntValue(position[0]++), value));
  }

  private static Stage zip(Call call) {
    Elements others = call.elements(1);
    // The end of a list is known ahead, so no further input is awaited only to be dropped.
    long most = others instanceof ListValue list ? list.items().size() : Long.MAX_VALUE;
    return next -> most == 0 ? Receiver.SATISFIED : new Zipper(others, most, next);
  }

  private static final class Zipper implements Receiver {
    private final Elements others;
    private final Receiver next;
    private long left;
    private @Nullable Cursor cursor;

    Zipper(Elements others, long most, Receiver next) {
      this.others = others;
      this.left = most;
      this.next = next;
    }

    @Override
    public boolean accept(Value value) {
      cursor = cursor == null ? Flow.of(others).open() : cursor;
      Value other = cursor.next();
      return other != null && next.accept(RecordValue.pair(value, other)) && --left > 0;
    }

    @Override
    public void end() {
      if (cursor != null) {
        cursor.close();
      }
    }
  }
}
