package dev.hqlbook.library.text;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.CallArguments;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.regex.BadPattern;
import dev.hqlbook.regex.MatchIterator;
import dev.hqlbook.regex.Regex;
import dev.hqlbook.regex.Replacement;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.value.BoolValue;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.storage.Keys;
import dev.hqlbook.value.text.Notation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The built-ins of {@code import regex}. See {@code book/library/regex.md}. */
public final class RegexFunctions {
  private RegexFunctions() {}

  /** A pattern, with the keys that the records of its named groups share and each key's group. */
  private static final class Compiled {
    final Regex regex;
    final Keys keys;
    final int[] groups;
    final int lastNamed;

    Compiled(String pattern) {
      regex = new Regex(pattern);
      keys = Keys.sorted(regex.names().keySet());
      groups = new int[keys.size()];
      int last = 0;
      for (Map.Entry<String, Integer> named : regex.names().entrySet()) {
        groups[keys.indexOf(named.getKey())] = named.getValue();
        last = named.getValue();
      }
      lastNamed = last;
    }
  }

  /** The patterns that one evaluation has compiled. */
  private static final class Cache {
    /** Patterns that come from the data could fill memory, so past this many it starts afresh. */
    static final int MOST = 4096;

    final Map<String, Compiled> patterns = new ConcurrentHashMap<>();
  }

  public static Family family() {
    Family family = new Family("Regular expressions");
    family
        .function(
            "is_match(text: $, pattern: String): Bool",
            "Whether the pattern matches anywhere in the text. It is false of `none`, and of Data"
                + " that is no string.",
            RegexFunctions::isMatch)
        .over("String", "Data", "Option<Any>");
    family.function(
        "find(text: String, pattern: String): Option<String>",
        "The first match of the pattern.",
        call -> first(call, 0, matches -> group(matches, 0)));
    family.function(
        "find_all(text: String, pattern: String): List<String>",
        "Every match, from left to right and without overlaps.",
        call -> all(call, 0, matches -> group(matches, 0)));
    family.function(
        "captures(text: String, pattern: String): Option<List<String>>",
        "The first match, then its groups. A group that took no part is `\"\"`.",
        call -> {
          int groups = regex(call).groups();
          return first(call, groups, matches -> captures(matches, groups));
        });
    family.function(
        "captures_all(text: String, pattern: String): List<List<String>>",
        "The `captures` of every match.",
        call -> {
          int groups = regex(call).groups();
          return all(call, groups, matches -> captures(matches, groups));
        });
    family.function(
        "named_captures(text: String, pattern: String): Option<Data>",
        "A record of the first match's named groups, with null for one that took no part. Its"
            + " strings convert in a typed read as CSV cells do.",
        RegexFunctions::namedCaptures);
    family.function(
        "replace_all(text: String, pattern: String, replacement: String): String",
        "The text with every match replaced. In the replacement, `$1` and `${name}` are groups and"
            + " `$$` is a dollar sign.",
        call -> replace(call, Integer.MAX_VALUE));
    family.function(
        "replace_first(text: String, pattern: String, replacement: String): String",
        "The text with its first match replaced, as in `regex.replace_all`.",
        call -> replace(call, 1));
    family.function(
        "split(text: String, pattern: String): List<String>",
        "The pieces between the matches, empty ones too.",
        RegexFunctions::split);
    family.function(
        "escape(text: String): String",
        "The pattern that matches this text literally.",
        call -> {
          String escaped = Regex.escape(call.string(0));
          Guard.requireCharacters(escaped.length());
          return new StringValue(escaped);
        });
    return family;
  }

  private static Value isMatch(Call call) {
    Regex regex = regex(call);
    return BoolValue.of(
        Some.unwrap(call.value(0)) instanceof StringValue text && regex.in(text.value(), 0).next());
  }

  private static Value first(Call call, int lastGroup, Function<MatchIterator, Value> result) {
    MatchIterator matches = regex(call).in(call.string(0), lastGroup);
    return matches.next() ? new Some(result.apply(matches)) : Empty.NONE;
  }

  private static Value all(Call call, int lastGroup, Function<MatchIterator, Value> result) {
    MatchIterator matches = regex(call).in(call.string(0), lastGroup);
    List<Value> results = new ArrayList<>();
    while (matches.next()) {
      CallArguments.requireRoom(call, results.size());
      results.add(result.apply(matches));
    }
    return new ListValue(results);
  }

  private static Value captures(MatchIterator matches, int groups) {
    Value[] texts = new Value[groups + 1];
    for (int number = 0; number <= groups; number++) {
      texts[number] = group(matches, number);
    }
    return new ListValue(Arrays.asList(texts));
  }

  private static Value group(MatchIterator matches, int number) {
    return new StringValue(Objects.requireNonNullElse(matches.group(number), ""));
  }

  private static Value namedCaptures(Call call) {
    Compiled compiled = compiled(call);
    MatchIterator matches = compiled.regex.in(call.string(0), compiled.lastNamed);
    if (!matches.next()) {
      return Empty.NONE;
    }
    Value[] cells = new Value[compiled.groups.length];
    for (int i = 0; i < cells.length; i++) {
      String text = matches.group(compiled.groups[i]);
      cells[i] = text == null ? Empty.NULL : new StringValue(text, Notation.UNSTATED);
    }
    return new Some(new DataRecord(compiled.keys, cells));
  }

  private static Value replace(Call call, int most) {
    return new StringValue(
        new Replacement(regex(call), call.string(2)).apply(call.string(0), most));
  }

  private static Value split(Call call) {
    String text = call.string(0);
    MatchIterator matches = regex(call).in(text, 0);
    List<Value> pieces = new ArrayList<>();
    int start = 0;
    while (matches.next()) {
      CallArguments.requireRoom(call, pieces.size() + 1);
      pieces.add(new StringValue(text.substring(start, matches.start())));
      start = matches.end();
    }
    pieces.add(new StringValue(text.substring(start)));
    return new ListValue(pieces);
  }

  private static Regex regex(Call call) {
    return compiled(call).regex;
  }

  private static Compiled compiled(Call call) {
    Map<String, Compiled> patterns = call.run().io().shared(Cache.class, Cache::new).patterns;
    String pattern = call.string(1);
    Compiled compiled = patterns.get(pattern);
    if (compiled == null) {
      try {
        compiled = new Compiled(pattern);
      } catch (BadPattern bad) {
        String subject = "`" + call.site().name() + "` cannot read the pattern ";
        throw call.invalid(
            1, subject + Printer.cut(Printer.quoted(pattern)) + ": " + bad.getMessage());
      }
      if (patterns.size() >= Cache.MOST) {
        patterns.clear();
      }
      patterns.put(pattern, compiled);
    }
    return compiled;
  }
}
