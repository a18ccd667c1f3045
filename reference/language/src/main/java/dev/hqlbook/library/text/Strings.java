package dev.hqlbook.library.text;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.CallArguments;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.value.BytesValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.util.function.UnaryOperator;

/**
 * Built-ins that transform a string. Widths and positions count code points. See {@code
 * book/language/strings.md}.
 */
public final class Strings {
  private Strings() {}

  public static Family family() {
    Family family = new Family("Changing strings");
    edit(family, "upper", "The text in upper case, by Unicode's full rules.", Unicode::upper);
    edit(family, "lower", "The text in lower case, by Unicode's full rules.", Unicode::lower);
    edit(
        family,
        "capitalize",
        "The text with its first character in upper case, and the rest as it is.",
        Strings::capitalize);
    edit(family, "trim", "The text without whitespace at either end.", Unicode::trim);
    edit(family, "trim_start", "The text without whitespace at its start.", Unicode::trimStart);
    edit(family, "trim_end", "The text without whitespace at its end.", Unicode::trimEnd);
    edit(
        family,
        "reverse",
        "The characters of a string from last to first.",
        text -> new StringBuilder(text).reverse().toString());
    family.function(
        "replace_all(text: String, from: String, to: String): String",
        "The text with each occurrence replaced, from the left and without overlaps.",
        call -> replace(call, Long.MAX_VALUE));
    family.function(
        "replace_first(text: String, from: String, to: String): String",
        "The text with the first occurrence replaced.",
        call -> replace(call, 1));
    affixes(family, "prefix", "start", Strings::stripPrefix);
    affixes(family, "suffix", "end", Strings::stripSuffix);
    family.function(
        "repeat(text: String, times: Int): String",
        "The text, so many times over.",
        call -> new StringValue(repeat(call.string(0), CallArguments.count(call, 1))));
    family.function(
        "truncate(text: String, width: Int): String",
        "At most the first `width` characters.",
        call -> call.text(0).slice(0, CallArguments.count(call, 1)));
    family.function(
        "slice(text: String, start: Int, end: Int): String",
        "The same as `text[start:end]`.",
        call -> call.text(0).slice(fromStart(call, 1), fromStart(call, 2)));
    family
        .function(
            "slice(bytes: Bytes, start: Int, end: Int): Bytes",
            "The same as `bytes[start:end]`.",
            call -> ((BytesValue) call.value(0)).slice(call.integer(1), call.integer(2)))
        .is(Builtin.Trait.UNLISTED);
    String padding = "(text: String, width: Int, fill: String = \" \"): String";
    family.function(
        "pad_left" + padding,
        "The text after as many of `fill` as bring it to the width.",
        call -> pad(call, missing(call), 0));
    family.function(
        "pad_right" + padding,
        "The text before as many of `fill` as bring it to the width.",
        call -> pad(call, 0, missing(call)));
    family.function(
        "center" + padding,
        "The text padded on both sides to the width. An odd one goes on the right.",
        call -> pad(call, missing(call) / 2, missing(call) - missing(call) / 2));
    return family;
  }

  private static void edit(Family family, String name, String text, UnaryOperator<String> edit) {
    family.function(
        name + "(text: String): String", text, call -> new StringValue(edit.apply(call.string(0))));
  }

  private static void affixes(Family family, String affix, String end, Builtin.Plain strip) {
    String without = "The text without the part at its " + end;
    family.function(
        "trim_" + affix + "(text: String, part: String): String",
        without + ", or as it is if the part is not there.",
        call -> strip.apply(call) instanceof Some rest ? rest.content() : call.value(0));
    family.function(
        "strip_" + affix + "(text: String, part: String): Option<String>",
        without + ", or `none` if the part is not there.",
        strip);
  }

  private static Value stripPrefix(Call call) {
    String text = call.string(0);
    return text.startsWith(call.string(1))
        ? new Some(new StringValue(text.substring(call.string(1).length())))
        : Empty.NONE;
  }

  private static Value stripSuffix(Call call) {
    String text = call.string(0);
    return text.endsWith(call.string(1))
        ? new Some(new StringValue(text.substring(0, text.length() - call.string(1).length())))
        : Empty.NONE;
  }

  private static String capitalize(String text) {
    int second = text.isEmpty() ? 0 : text.offsetByCodePoints(0, 1);
    return Unicode.upper(text.substring(0, second)) + text.substring(second);
  }

  /** Replaces occurrences. The empty string occurs before each character, and at the end. */
  private static Value replace(Call call, long most) {
    String text = call.string(0);
    String from = call.string(1);
    String to = call.string(2);
    SubstringSearch needle = new SubstringSearch(from);
    StringBuilder replaced = new StringBuilder();
    int copied = 0;
    int at = needle.first(text, 0);
    for (long count = 0; count < most && at >= 0; count++) {
      Guard.poll();
      Guard.requireCharacters((long) replaced.length() + at - copied + to.length());
      replaced.append(text, copied, at).append(to);
      copied = at + from.length();
      if (from.isEmpty()) {
        at = at < text.length() ? text.offsetByCodePoints(at, 1) : -1;
      } else {
        at = needle.first(text, copied);
      }
    }
    Guard.requireCharacters((long) replaced.length() + text.length() - copied);
    return new StringValue(replaced.append(text, copied, text.length()).toString());
  }

  private static String repeat(String text, long times) {
    int capped = (int) Math.min(times, Integer.MAX_VALUE);
    Guard.requireCharacters((long) text.length() * capped);
    return text.repeat(capped);
  }

  private static long fromStart(Call call, int parameter) {
    long position = call.integer(parameter);
    return position < 0 ? Math.max(0, call.text(0).length() + position) : position;
  }

  private static long missing(Call call) {
    return Math.max(0, Math.max(0, call.integer(1)) - call.text(0).length());
  }

  private static Value pad(Call call, long before, long after) {
    String fill = call.string(2);
    if (call.text(2).length() != 1) {
      throw call.invalid(2, "`fill` must be one character, not " + Printer.brief(call.value(2)));
    }
    long added = Math.min(before + after, Integer.MAX_VALUE) * fill.length();
    Guard.requireCharacters(added + call.string(0).length());
    return new StringValue(repeat(fill, before) + call.string(0) + repeat(fill, after));
  }
}
