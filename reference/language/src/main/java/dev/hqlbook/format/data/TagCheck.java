package dev.hqlbook.format.data;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.value.CollectionMarks;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.text.ScalarMark;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Refuses to write a value with an application's YAML tag in a format that has no tags. See {@code
 * book/io/formats-yaml.md}.
 */
public final class TagCheck {
  /** Standard tags, which may be dropped because the value keeps its meaning without them. */
  private static final Set<String> COMMON =
      Set.of("!!int", "!!float", "!!timestamp", "!!binary", "!!set", "!!omap", "!!pairs");

  private TagCheck() {}

  /**
   * Fails if the value, or one of its keys, or a number, Bool or null directly in it, has an
   * application's tag. Formats that have no tags call this for each string, map and list.
   */
  public static void refuse(Value data) {
    if (data instanceof StringValue string) {
      refuse(ScalarMark.of(string.origin()).tag(), data);
    } else if (data instanceof DataRecord record) {
      refuseMembers(data, record.marks());
    } else if (data instanceof ListValue) {
      refuseMembers(data, CollectionMarks.of(data));
    }
  }

  /** As {@link #refuse} of a row and its cells. The JSON writer checks nested values. */
  static void refuseInRow(DataRecord row) {
    refuse(row);
    for (int i = 0; i < row.size(); i++) {
      refuse(row.value(i));
    }
  }

  /** As {@link #refuse}, at every depth. */
  public static void refuseAll(Value data) {
    Guard.poll();
    refuse(data);
    if (data instanceof DataRecord record) {
      for (int i = 0; i < record.size(); i++) {
        refuseAll(record.value(i));
      }
    } else if (data instanceof ListValue list) {
      list.items().forEach(TagCheck::refuseAll);
    }
  }

  private static void refuseMembers(Value data, @Nullable CollectionMarks marks) {
    if (marks == null) {
      return;
    }
    refuse(marks.tag(), data);
    if (data instanceof DataRecord record) {
      for (String key : record.keys().names()) {
        refuse(CollectionMarks.ofKey(marks, key).tag(), new StringValue(key));
        refuseMember(marks, key, Objects.requireNonNull(record.get(key)));
      }
    } else if (data instanceof ListValue list) {
      for (int i = 0; i < list.items().size(); i++) {
        refuseMember(marks, i, list.items().get(i));
      }
    }
  }

  private static void refuseMember(CollectionMarks marks, Object place, Value member) {
    refuse(CollectionMarks.tagOf(member, marks.leafAt(place, member)), member);
  }

  private static void refuse(@Nullable String tag, Value bearer) {
    if (tag != null && !COMMON.contains(tag)) {
      throw new Failure(
              Kind.SHAPE_MISMATCH,
              Printer.brief(bearer)
                  + " has the YAML tag "
                  + Printer.cut(tag)
                  + ", which this format would drop")
          .with(Note.HELP, "write `Yaml`, or leave out or replace the tagged value");
    }
  }
}
