package dev.hqlbook.library.core;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.CallSite;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.Types;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;

/**
 * The built-ins of Option. An Option that holds the null of Data counts as empty. See {@code
 * book/language/options.md}.
 */
public final class Options {
  private Options() {}

  public static Family family() {
    Family family = new Family("Option");
    family.constant("none: Option<Never>", "The Option with no content.", Empty.NONE);
    family.function(
        "some<T>(value: T): Option<T>",
        "The Option that holds the value.",
        call -> new Some(call.value(0)));
    family.function(
        "is_some<T>(option: Option<T>): Bool",
        "Whether it has content.",
        call -> BoolValue.of(isSome(call)));
    family.function(
        "is_none<T>(option: Option<T>): Bool",
        "Whether it has no content.",
        call -> BoolValue.of(!isSome(call)));
    family.function(
        "unwrap_or<T>(option: Option<T>, default: T): T",
        "The content, or the default if there is none.",
        call -> isSome(call) ? content(call) : call.value(1));
    family.function(
        "unwrap_or_else<T>(option: Option<T>, by: () -> T): T",
        "The content, or the function's result. The function is called only if it is needed.",
        call -> isSome(call) ? content(call) : call.function(1).callWith());
    family
        .function(
            "map<T, U>(option: Option<T>, by: T -> U): Option<U>",
            "The function of an Option's content, if it has one.",
            call -> isSome(call) ? new Some(by(call)) : Empty.NONE)
        .refinedBy(Options::refuseData);
    family
        .function(
            "filter<T>(option: Option<T>, by: T -> Bool): Option<T>",
            "The Option if the function is true for its content, and otherwise `none`.",
            call -> isSome(call) && by(call) == BoolValue.TRUE ? call.value(0) : Empty.NONE)
        .refinedBy(Options::refuseData);
    family.function(
        "and_then<T, U>(option: Option<T>, by: T -> Option<U>): Option<U>",
        "The Option that the function makes of the content, if there is one.",
        call -> isSome(call) ? by(call) : Empty.NONE);
    family.function(
        "alternative<T>(option: Option<T>, other: Option<T>): Option<T>",
        "The first Option if it has content, and otherwise the second.",
        call -> call.value(isSome(call) ? 0 : 1));
    family.function(
        "or_else<T>(option: Option<T>, by: () -> Option<T>): Option<T>",
        "The Option if it has content, and otherwise the function's result.",
        call -> isSome(call) ? call.value(0) : call.function(1).callWith());
    return family;
  }

  private static boolean isSome(Call call) {
    return Some.contentOf(call.value(0)) != null;
  }

  private static Value content(Call call) {
    return ((Some) call.value(0)).content();
  }

  private static Value by(Call call) {
    return call.function(1).call(content(call));
  }

  /** {@code doc.tags | map(…)} looks like a step over a list, but would get the whole list. */
  private static Type refuseData(CallSite site) {
    if (site.type(0).equals(Types.option(Types.DATA))) {
      throw site.mismatch(
              "`" + site.name() + "` needs Collection<T>, not Option<Data>", site.span())
          .with(Note.HELP, "read a Data list with `to_list`, or a lone value with `and_then`");
    }
    return site.result();
  }
}
