package dev.hqlbook.library.core;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.ResultValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;

/**
 * The built-ins of Result, which holds a value or an error. See {@code book/language/options.md}.
 */
public final class Results {
  private Results() {}

  public static Family family() {
    Family family = new Family("Result");
    family
        .function(
            "ok<T, E>(result: Result<T, E>): Option<T>",
            "As `result.ok()`: the answer, if it is one.",
            call -> isOk(call) ? new Some(content(call)) : Empty.NONE)
        .is(Builtin.Trait.DOT_ONLY);
    family.function(
        "ok<T>(value: T): Result<T, Never>",
        "The Result that holds an answer.",
        call -> new ResultValue(true, call.value(0)));
    family
        .function(
            "err<T, E>(result: Result<T, E>): Option<E>",
            "As `result.err()`: the error, if it is one.",
            call -> isOk(call) ? Empty.NONE : new Some(content(call)))
        .is(Builtin.Trait.DOT_ONLY);
    family.function(
        "err<E>(error: E): Result<Never, E>",
        "The Result that holds an error.",
        call -> new ResultValue(false, call.value(0)));
    family.function(
        "is_ok<T, E>(result: Result<T, E>): Bool",
        "Whether it is an answer.",
        call -> BoolValue.of(isOk(call)));
    family.function(
        "is_err<T, E>(result: Result<T, E>): Bool",
        "Whether it is an error.",
        call -> BoolValue.of(!isOk(call)));
    family.function(
        "unwrap_or<T, E>(result: Result<T, E>, default: T): T",
        "The answer, or the default in place of an error.",
        call -> isOk(call) ? content(call) : call.value(1));
    family.function(
        "unwrap_or_else<T, E>(result: Result<T, E>, by: E -> T): T",
        "The answer, or the function of the error.",
        call -> isOk(call) ? content(call) : by(call));
    family.function(
        "map<T, E, U>(result: Result<T, E>, by: T -> U): Result<U, E>",
        "The function of a Result's answer. An error stays as it is.",
        call -> isOk(call) ? new ResultValue(true, by(call)) : call.value(0));
    family.function(
        "map_err<T, E, F>(result: Result<T, E>, by: E -> F): Result<T, F>",
        "The function of the error. An answer stays as it is.",
        call -> isOk(call) ? call.value(0) : new ResultValue(false, by(call)));
    family.function(
        "and_then<T, E, U>(result: Result<T, E>, by: T -> Result<U, E>): Result<U, E>",
        "The Result that the function makes of the answer. An error stays as it is.",
        call -> isOk(call) ? by(call) : call.value(0));
    family.function(
        "or_else<T, E, F>(result: Result<T, E>, by: E -> Result<T, F>): Result<T, F>",
        "The Result that the function makes of the error. An answer stays as it is.",
        call -> isOk(call) ? call.value(0) : by(call));
    return family;
  }

  private static boolean isOk(Call call) {
    return ((ResultValue) call.value(0)).ok();
  }

  private static Value content(Call call) {
    return ((ResultValue) call.value(0)).content();
  }

  private static Value by(Call call) {
    return call.function(1).call(content(call));
  }
}
