package dev.hqlbook.library.text;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.BytesValue;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.IntValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;

/**
 * Built-ins that measure, test and search a string. Lengths and positions count code points. See
 * {@code book/language/strings.md}.
 */
public final class StringQueries {
  private StringQueries() {}

  public static Family family() {
    Family family = new Family("Inspecting strings");
    Builtin.Plain length = call -> new IntValue(call.text(0).length());
    family.function("length(text: String): Int", "The number of characters.", length);
    family.function("size(text: String): Int", "The `length` of a string.", length);
    family
        .function(
            "size(bytes: Bytes): Int",
            "The number of octets.",
            call -> new IntValue(((BytesValue) call.value(0)).value().length))
        .is(Builtin.Trait.UNLISTED);
    family.function(
        "is_empty(text: String): Bool",
        "Whether a string has no characters.",
        call -> BoolValue.of(call.string(0).isEmpty()));
    family.function(
        "is_blank(text: String): Bool",
        "Whether it holds nothing but whitespace.",
        call -> BoolValue.of(Unicode.trimStart(call.string(0)).isEmpty()));
    family.function(
        "contains(text: String, part: String): Bool",
        "Whether the part occurs in the text.",
        call -> BoolValue.of(needle(call).first(call.string(0), 0) >= 0));
    family.function(
        "starts_with(text: String, part: String): Bool",
        "Whether the text starts with the part.",
        call -> BoolValue.of(call.string(0).startsWith(call.string(1))));
    family.function(
        "ends_with(text: String, part: String): Bool",
        "Whether the text ends with the part.",
        call -> BoolValue.of(call.string(0).endsWith(call.string(1))));
    family.function(
        "equals_ignore_case(text: String, other: String): Bool",
        "Whether the two are equal in lower case.",
        call -> BoolValue.of(Unicode.lower(call.string(0)).equals(Unicode.lower(call.string(1)))));
    family.function(
        "occurrences(text: String, part: String): Int",
        "How often the part occurs, without overlaps. For the empty string it is 0.",
        StringQueries::occurrences);
    family.function(
        "index_of(text: String, part: String): Option<Int>",
        "The position of the part's first occurrence.",
        call -> position(call, needle(call).first(call.string(0), 0)));
    family.function(
        "last_index_of(text: String, part: String): Option<Int>",
        "The position of the part's last occurrence.",
        call -> position(call, needle(call).last(call.string(0))));
    family.function(
        "char_at(text: String, index: Int): Option<String>",
        "The character at a position from 0. A negative position gives `none`.",
        StringQueries::charAt);
    return family;
  }

  private static SubstringSearch needle(Call call) {
    return new SubstringSearch(call.string(1));
  }

  private static Value occurrences(Call call) {
    String text = call.string(0);
    int width = call.string(1).length();
    SubstringSearch needle = needle(call);
    long count = 0;
    for (int at = needle.first(text, 0); width > 0 && at >= 0; count++) {
      at = needle.first(text, at + width);
    }
    return new IntValue(count);
  }

  private static Value position(Call call, int offset) {
    return offset < 0
        ? Empty.NONE
        : new Some(new IntValue(call.string(0).codePointCount(0, offset)));
  }

  private static Value charAt(Call call) {
    String text = call.string(0);
    int offset = call.integer(1) < 0 ? text.length() : call.text(0).offset(call.integer(1));
    return offset == text.length()
        ? Empty.NONE
        : new Some(new StringValue(Character.toString(text.codePointAt(offset))));
  }
}
