package dev.hqlbook.library.random;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.stream.Fold;
import dev.hqlbook.value.FloatValue;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.Value;
import java.util.function.BiFunction;

/** Declares the built-ins of {@code import random}. See {@code book/library/random.md}. */
public final class RandomFunctions {
  private RandomFunctions() {}

  public static Family family() {
    Family family = new Family("Random draws");
    drawing(
        family,
        "sample<T>(values: Seq<T>, n: Int%s): List<T>",
        "`n` elements picked at random, or all if there are fewer, in input order.",
        Sampling::ofSeq);
    drawing(
        family,
        "sample<T : Orderable>(values: Collection<T>, n: Int%s): List<T>",
        "The same for the members of a set, sorted first.",
        Sampling::ofSet);
    drawing(
        family,
        "sample<T>(values: Stream<T>, n: Int%s): List<T>",
        "The same for a stream, which it reads to its end. It holds only `n` elements.",
        Sampling::ofStream);
    drawing(
        family,
        "shuffle<T>(values: Seq<T>%s): List<T>",
        "The elements in a random order.",
        Sampling::shuffle);
    drawing(
        family,
        "choice<T>(values: Seq<T>%s): Option<T>",
        "One element picked at random, or `none` if there are no elements.",
        Sampling::choice);
    family
        .function(
            "random_int(low: Int, high: Int): Int",
            "A random Int from `low` to `high`, both included.",
            RandomFunctions::integer)
        .is(Builtin.Trait.EFFECTFUL);
    family
        .function(
            "random_float(): Float",
            "A random Float from 0 to below 1.",
            call -> new FloatValue((double) (Draws.ofSite(call).word() >>> 11) * 0x1p-53))
        .is(Builtin.Trait.EFFECTFUL);
    family
        .function(
            "uuid(): String", "A new version 7 UUID. Later ones sort later.", Uuids::timeOrdered)
        .is(Builtin.Trait.EFFECTFUL);
    family.function(
        "uuid(name: String, namespace: String): String",
        "The version 5 UUID of a name, which is always the same.",
        Uuids::named);
    return family;
  }

  /** Declares a step twice: effectful, and pure with a last parameter {@code seed}. */
  private static void drawing(
      Family family, String signature, String description, BiFunction<Call, ChaCha12, Fold> body) {
    family
        .fold(signature.formatted(""), description, call -> body.apply(call, Draws.ofSite(call)))
        .is(Builtin.Trait.EFFECTFUL);
    family.fold(
        signature.formatted(", *, seed: Int"),
        description,
        call -> {
          long seed = call.integer(call.site().argumentTypes().size() - 1);
          return body.apply(call, Draws.seeded(call, seed));
        });
  }

  private static Value integer(Call call) {
    long low = call.integer(0);
    long high = call.integer(1);
    if (high < low) {
      throw call.failure(
          Kind.INVALID_ARGUMENT,
          "`random_int` needs `high` at or above `low`, and " + high + " is below " + low);
    }
    // The width is unsigned, and wraps to 0 for the range of all Ints.
    long width = high - low + 1;
    ChaCha12 random = Draws.ofSite(call);
    return new IntValue(width == 0 ? random.word() : low + random.below(width));
  }
}
