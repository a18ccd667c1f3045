package dev.hqlbook.format;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.host.Guard;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Mark;
import dev.hqlbook.value.Marks;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.common.UriEncoder;

/** Which YAML tags a value keeps, how they are spelt, and which no other format may drop. */
final class YamlTags {
  static final String STANDARD = "tag:yaml.org,2002:";

  /** These say no more than the value's own kind does. */
  private static final Set<String> IMPLIED =
      Set.of("!", "!!str", "!!int", "!!float", "!!bool", "!!null", "!!seq", "!!map");

  /** Every reader knows these, and they say what the value shows well enough without them. */
  private static final Set<String> COMMON =
      Set.of("!!int", "!!float", "!!timestamp", "!!binary", "!!set", "!!omap", "!!pairs");

  private YamlTags() {}

  /** The tag, unless the value says as much without it. */
  static @Nullable String kept(@Nullable String tag) {
    return tag == null || IMPLIED.contains(spelt(tag)) ? null : tag;
  }

  /** The tag as it is written in a document that has no directive. */
  static String spelt(String tag) {
    String handle = tag.startsWith(STANDARD) ? "!!" : "!";
    String suffix = tag.substring(tag.startsWith(STANDARD) ? STANDARD.length() : 1);
    boolean hasShorthand =
        (tag.startsWith(STANDARD) || tag.startsWith("!"))
            && suffix.chars().noneMatch(unit -> "!,[]".indexOf(unit) >= 0);
    return hasShorthand ? handle + UriEncoder.encode(suffix) : "!<" + UriEncoder.encode(tag) + ">";
  }

  /**
   * Fails if the value, or one of its keys, or a number, Bool or null directly in it, has an
   * application's tag. Formats that have no tags ask this of each string, map and list.
   */
  static void refuse(Value data) {
    if (data instanceof StringValue string) {
      refuse(Mark.of(string.origin()).tag(), data);
    } else if (data instanceof DataRecord record) {
      refuseMembers(data, record.marks());
    } else if (data instanceof ListValue) {
      refuseMembers(data, Marks.of(data));
    }
  }

  /** As {@link #refuse} of a row and its cells. What lies deeper is written as JSON, which asks. */
  static void refuseInRow(DataRecord row) {
    refuse(row);
    for (int i = 0; i < row.size(); i++) {
      refuse(row.value(i));
    }
  }

  /** As {@link #refuse}, at every depth. */
  static void refuseAll(Value data) {
    Guard.poll();
    refuse(data);
    if (data instanceof DataRecord record) {
      for (int i = 0; i < record.size(); i++) {
        refuseAll(record.value(i));
      }
    } else if (data instanceof ListValue list) {
      list.items().forEach(YamlTags::refuseAll);
    }
  }

  private static void refuseMembers(Value data, @Nullable Marks marks) {
    if (marks == null) {
      return;
    }
    refuse(marks.tag(), data);
    if (data instanceof DataRecord record) {
      for (String key : record.keys().names()) {
        refuse(Marks.ofKey(marks, key).tag(), new StringValue(key));
        YamlMember member = YamlMember.of(record, key);
        refuse(member.tag(), member.value());
      }
    } else if (data instanceof ListValue list) {
      for (int i = 0; i < list.items().size(); i++) {
        refuse(YamlMember.of(list, i).tag(), list.items().get(i));
      }
    }
  }

  private static void refuse(@Nullable String tag, Value bearer) {
    if (tag != null && !COMMON.contains(spelt(tag))) {
      throw new Failure(
              Kind.SHAPE_MISMATCH,
              Printer.brief(bearer)
                  + " has the YAML tag "
                  + Printer.cut(spelt(tag))
                  + ", which this format would drop")
          .with(Note.HELP, "write `Yaml`, or leave out or replace the tagged value");
    }
  }
}
