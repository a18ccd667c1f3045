package dev.hqlbook.format.yaml;

import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.value.CollectionMarks;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Scalar;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.text.ScalarMark;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.common.Anchor;

/** Writes plain Data as YAML, a scalar never spanning lines. No method puts a final line feed. */
final class YamlWriter {
  /** YAML allows no longer key without {@code ? } before it. */
  private static final int LONGEST_IMPLICIT_KEY = 1024;

  /** How much further than its key a map is indented, and a list. */
  record Indents(int map, int list) {
    static final Indents USUAL = new Indents(2, 0);
  }

  private final Utf8Output out;
  private final Indents indents;

  YamlWriter(Utf8Output out, Indents indents) {
    this.out = out;
    this.indents = indents;
  }

  /** Puts a value in block style, where the line has reached {@code indent}. */
  void put(YamlTaggedValue member, @Nullable Anchor anchor, int indent) {
    if (!member.hasMembers()) {
      putLeaf(member, anchor, false);
      return;
    }
    String properties = properties(member, anchor);
    if (!properties.isEmpty()) {
      out.put(properties);
      out.newLine(indent);
    }
    putMembers(member.value(), indent);
  }

  /** Puts what follows the colon of a key that stands at {@code indent}. */
  void putAfterKey(YamlTaggedValue member, @Nullable Anchor anchor, int indent) {
    if (!member.hasMembers()) {
      out.put(' ');
      putLeaf(member, anchor, false);
      return;
    }
    String properties = properties(member, anchor);
    out.put(properties.isEmpty() ? "" : " " + properties);
    int inner = indent + (member.value() instanceof ListValue ? indents.list : indents.map);
    out.newLine(inner);
    putMembers(member.value(), inner);
  }

  void putItem(YamlTaggedValue member, int indent) {
    out.put("- ");
    put(member, null, indent + 2);
  }

  void putEntry(DataRecord record, String key, YamlTaggedValue member, int indent) {
    if (putKey(record, key, false)) {
      out.newLine(indent);
    }
    out.put(':');
    putAfterKey(member, null, indent);
  }

  /** Puts a value on one line, with brackets around maps and lists. */
  void putFlow(YamlTaggedValue member, @Nullable Anchor anchor) {
    if (!member.hasMembers()) {
      putLeaf(member, anchor, true);
      return;
    }
    String properties = properties(member, anchor);
    out.put(properties.isEmpty() ? "" : properties + " ");
    if (member.value() instanceof DataRecord record) {
      for (int i = 0; i < record.size(); i++) {
        out.put(i == 0 ? "{" : ", ");
        putFlowEntry(record, record.keys().name(i));
      }
      out.put('}');
    } else if (member.value() instanceof ListValue list) {
      for (int i = 0; i < list.items().size(); i++) {
        out.put(i == 0 ? "[" : ", ");
        putFlow(YamlTaggedValue.of(list, i), null);
      }
      out.put(']');
    }
  }

  void putFlowEntry(DataRecord record, String key) {
    putKey(record, key, true);
    out.put(": ");
    putFlow(YamlTaggedValue.of(record, key), null);
  }

  /** The anchor and the tag that stand before a value; empty if it has neither. */
  static String properties(YamlTaggedValue member, @Nullable Anchor anchor) {
    String tag = member.tag();
    if (anchor == null) {
      return tag == null ? "" : tag;
    }
    return "&" + anchor.getValue() + (tag == null ? "" : " " + tag);
  }

  private void putMembers(Value data, int indent) {
    if (data instanceof DataRecord record) {
      for (int i = 0; i < record.size(); i++) {
        if (i > 0) {
          out.newLine(indent);
        }
        String key = record.keys().name(i);
        putEntry(record, key, YamlTaggedValue.within(record.marks(), key, record.value(i)), indent);
      }
    } else if (data instanceof ListValue list) {
      for (int i = 0; i < list.items().size(); i++) {
        if (i > 0) {
          out.newLine(indent);
        }
        putItem(YamlTaggedValue.of(list, i), indent);
      }
    }
  }

  /** Says whether the key needed a {@code ?}. */
  private boolean putKey(DataRecord record, String key, boolean inFlow) {
    ScalarMark mark = CollectionMarks.ofKey(record.marks(), key);
    String text = YamlQuoting.plainIfSafe(key, mark, inFlow);
    String written = mark.tag() == null ? text : mark.tag() + " " + text;
    boolean explicit = text.isEmpty() || written.length() >= LONGEST_IMPLICIT_KEY;
    out.put(explicit ? "? " + written : written);
    return explicit;
  }

  private void putLeaf(YamlTaggedValue member, @Nullable Anchor anchor, boolean inFlow) {
    String properties = properties(member, anchor);
    CollectionMarks.Leaf leaf = member.leaf();
    if (!properties.isEmpty()) {
      boolean stops = leaf != null && leaf.text().isEmpty() && !inFlow;
      out.put(stops ? properties : properties + " ");
    }
    Value data = member.value();
    if (leaf != null) {
      out.put(leaf.text());
    } else if (data instanceof DataRecord) {
      out.put("{}");
    } else if (data instanceof ListValue) {
      out.put("[]");
    } else {
      Scalar scalar = Data.leaf(data);
      out.put(scalar == null ? "null" : textOf(scalar, inFlow));
    }
  }

  private static String textOf(Scalar scalar, boolean inFlow) {
    return switch (scalar.scalarKind()) {
      case STRING ->
          YamlQuoting.plainIfSafe(
              scalar.text(), ScalarMark.of(((StringValue) scalar).origin()), inFlow);
      case BYTES -> YamlQuoting.plainIfSafe(scalar.text(), ScalarMark.NONE, inFlow);
      case FLOAT -> YamlScalars.portableFloat(scalar.text());
      case INT, DECIMAL, BOOL, DATE, DATE_TIME, INSTANT, DURATION -> scalar.text();
    };
  }
}
