package dev.hqlbook.format.yaml;

import dev.hqlbook.format.utf8.Utf8Output;
import java.util.function.Consumer;

/**
 * The new text of a document that is being rewritten: parts copied from the old text, and new YAML.
 */
final class YamlDraft {
  private static final int NONE = -1;

  private final YamlLayout layout;
  private final String lineEnd;
  private final StringBuilder text = new StringBuilder();
  private final Utf8Output scratch = new Utf8Output();
  private final YamlWriter writer;

  /** If the text so far ends in a block scalar, where that ended in the old text. */
  private int blockScalarEnd = NONE;

  YamlDraft(YamlLayout layout, String lineEnd) {
    this.layout = layout;
    this.lineEnd = lineEnd;
    this.writer = new YamlWriter(scratch, layout.indents());
  }

  void copy(int from, int to) {
    putOld(layout.text.substring(from, to));
  }

  /**
   * Copies comments and blank lines. Those that come to stand below a block scalar are moved out to
   * {@code indent}, or they would be read as more of it.
   */
  void copyBetween(int from, int to, int indent) {
    String lines = layout.text.substring(from, to);
    if (blockScalarEnd != NONE && blockScalarEnd != from) {
      lines = lines.replaceAll("([\r\n] {" + indent + "})[ \t]++", "$1");
      text.append(lines);
      blockScalarEnd = lines.contains("#") ? NONE : blockScalarEnd;
    } else {
      text.append(lines);
    }
  }

  /** Puts text that has the file's line ends already. */
  void putOld(String old) {
    text.append(old);
    blockScalarEnd = NONE;
  }

  /** Puts text whose lines end in line feeds. */
  void put(String fresh) {
    putOld(fresh.replace("\n", lineEnd));
  }

  void write(Consumer<YamlWriter> writing) {
    put(written(writing));
  }

  /**
   * Returns what {@code writing} writes with the document's indents, without adding it to the
   * draft.
   */
  String written(Consumer<YamlWriter> writing) {
    scratch.cutTo(0);
    writing.accept(writer);
    return scratch.toString();
  }

  /** Notes that a block scalar was just put in place of what ended at {@code oldEnd}. */
  void endBlockScalar(int oldEnd) {
    blockScalarEnd = oldEnd;
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
