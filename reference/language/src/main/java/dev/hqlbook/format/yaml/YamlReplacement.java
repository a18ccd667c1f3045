package dev.hqlbook.format.yaml;

import dev.hqlbook.format.yaml.YamlLayout.Entry;
import dev.hqlbook.format.yaml.YamlSplice.After;
import dev.hqlbook.format.yaml.YamlSplice.Place;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.text.ScalarMark;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.ScalarEvent;

/** Writes a value in place of another, with the old one's anchor, comments and quotes. */
final class YamlReplacement {
  private final YamlLayout layout;
  private final YamlDraft draft;
  private final boolean quotesBlocks;

  /**
   * If {@code quotesBlocks} is set, a string that replaces a block scalar is written on one line.
   */
  YamlReplacement(YamlLayout layout, YamlDraft draft, boolean quotesBlocks) {
    this.layout = layout;
    this.draft = draft;
    this.quotesBlocks = quotesBlocks;
  }

  /** Writes an entry from its slot to its end. */
  void put(Entry entry, Place place, YamlTaggedValue now) {
    YamlNode old = entry.node();
    Anchor anchor = old.isAlias() ? null : old.anchor();
    boolean flow =
        place.after() == After.BRACKET
            || (old.isCollection() && !old.isBlockCollection() && now.hasMembers());
    if (old.isBlockCollection() || (now.hasMembers() && !flow)) {
      putOverLines(entry, place, now, anchor);
      return;
    }
    if (old.isMissing()) {
      draft.put(" ");
    } else {
      draft.copy(entry.slot(), layout.start(old));
      // JSON needs no space after the colon of a quoted key, but a plain value does.
      draft.put(entry.key() != null && entry.slot() == layout.start(old) ? " " : "");
    }
    String styled = inOldStyle(old, place, now);
    String properties = YamlWriter.properties(now, anchor);
    String text;
    if (styled != null) {
      text = properties.isEmpty() ? styled : properties + " " + styled;
    } else if (flow) {
      text = draft.written(writer -> writer.putFlow(now, anchor));
    } else {
      text = draft.written(writer -> writer.put(now, anchor, 0));
    }
    putWithComment(text, commentAfter(entry));
    if (text.contains("\n")) {
      draft.endBlockScalar(entry.end());
    }
  }

  /** Where the old value or the new is a block collection. The comments within it go below. */
  private void putOverLines(
      Entry entry, Place place, YamlTaggedValue now, @Nullable Anchor anchor) {
    int indent = place.indent();
    String text =
        switch (place.after()) {
          case COLON -> draft.written(writer -> writer.putAfterKey(now, anchor, indent));
          case DASH -> " " + draft.written(writer -> writer.put(now, anchor, indent + 2));
          default -> atTop(entry, now, anchor, indent);
        };
    YamlNode old = entry.node();
    List<String> lines = new ArrayList<>();
    String comment = "";
    if (old.isBlockCollection()) {
      int from = entry.slot();
      for (Entry member : layout.entries(old)) {
        lines.addAll(layout.text.substring(from, member.start()).lines().toList());
        from = member.end();
      }
    } else {
      int start = old.isMissing() ? entry.slot() : layout.start(old);
      lines.addAll(layout.text.substring(entry.slot(), start).lines().toList());
      comment = commentAfter(entry);
    }
    putWithComment(text, (lines.isEmpty() ? "" : commentIn(lines.get(0))) + comment);
    lines.stream()
        .skip(1)
        .map(YamlReplacement::commentIn)
        .filter(line -> !line.isEmpty())
        .forEach(line -> draft.put("\n" + line));
  }

  /** A block collection cannot start on the line of a {@code ---}. */
  private String atTop(Entry entry, YamlTaggedValue now, @Nullable Anchor anchor, int indent) {
    boolean afterMarker =
        layout.text.startsWith("---", layout.lineStart(entry.slot())) && indent > 0;
    return afterMarker && now.hasMembers()
        ? "\n" + draft.written(writer -> writer.put(now, anchor, 0))
        : draft.written(writer -> writer.put(now, anchor, indent));
  }

  private void putWithComment(String text, String comment) {
    int firstLineEnd = text.contains("\n") ? text.indexOf('\n') : text.length();
    draft.put(text.substring(0, firstLineEnd) + comment + text.substring(firstLineEnd));
  }

  /** What follows a scalar, an alias or a bracket on its line; or the header of a block scalar. */
  private String commentAfter(Entry entry) {
    YamlNode old = entry.node();
    if (old.isBlockScalar()) {
      int header = layout.content(old);
      return commentIn(layout.text.substring(header, layout.lineEnd(header)));
    }
    String rest =
        layout.text.substring(old.isMissing() ? entry.slot() : layout.end(old), entry.end());
    return rest.startsWith("#") ? " " + rest : rest;
  }

  /** The comment, with the space before it, of a line that holds no scalar. */
  private static String commentIn(String line) {
    int hash = line.startsWith("#") ? 0 : line.replace('\t', ' ').indexOf(" #");
    return hash < 0 ? "" : line.substring(line.substring(0, hash).stripTrailing().length());
  }

  /** A string in the quotes or the block style of the old scalar, if it has any and they suit. */
  private @Nullable String inOldStyle(YamlNode old, Place place, YamlTaggedValue now) {
    if (!(old.first() instanceof ScalarEvent scalar
        && now.value() instanceof StringValue string
        && !ScalarMark.of(string.origin()).plain())) {
      return null;
    }
    if (old.isBlockScalar()) {
      return quotesBlocks ? null : block(old, place, string.value());
    }
    if (scalar.isSQuoted()) {
      return YamlQuoting.quoted(string.value());
    }
    return scalar.isDQuoted() ? YamlQuoting.doubleQuoted(string.value()) : null;
  }

  private @Nullable String block(YamlNode old, Place place, String text) {
    String body = text.endsWith("\n") ? text.substring(0, text.length() - 1) : text;
    String opening = body.replace("\n", "");
    if (opening.isBlank()
        || opening.charAt(0) <= ' '
        || !YamlQuoting.isPrintable(opening.replace("\t", ""))) {
      return null;
    }
    boolean folded = layout.header(old).startsWith(">") && !body.contains("\n");
    boolean keeps = body.endsWith("\n") || layout.keepsBlankLines(old);
    String chomping = body.length() == text.length() ? "-" : keeps ? "+" : "";
    String margin = " ".repeat(margin(old, place));
    return (folded ? ">" : "|")
        + chomping
        + (body + "\n")
            .lines()
            .map(line -> line.isEmpty() ? "\n" : "\n" + margin + line)
            .collect(Collectors.joining());
  }

  /** The indent of an old block scalar's first line. */
  private int margin(YamlNode old, Place place) {
    int least = place.after() == After.NOTHING ? 1 : place.indent() + 1;
    return layout
        .text
        .substring(layout.lineEnd(layout.content(old)), layout.lineEnd(layout.end(old)))
        .lines()
        .filter(line -> !line.isBlank())
        .map(line -> Math.max(least, line.length() - line.replaceFirst("^ +", "").length()))
        .findFirst()
        .orElse(least + 1);
  }
}
