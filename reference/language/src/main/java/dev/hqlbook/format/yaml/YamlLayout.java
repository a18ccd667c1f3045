package dev.hqlbook.format.yaml;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.exceptions.Mark;

/**
 * Where the nodes of one document lie in its text. The parser gives the bounds of scalars and
 * brackets; between them stand only white space, comments and one {@code -}, {@code :} or comma.
 */
final class YamlLayout {
  /**
   * An item of a list, or a key with its value.
   *
   * @param slot just after the {@code -} or {@code :}; {@link #NO_SLOT} if a key has no colon
   * @param end in block style, the end of its last line, so that a comment there is part of it
   */
  record Entry(int start, @Nullable YamlNode key, int slot, YamlNode node, int end) {}

  static final int NO_SLOT = -1;

  final String text;
  final YamlNode root;

  /** The parser counts code points. This has the offset of each, unless the two agree. */
  private final int @Nullable [] offsets;

  private final IdentityHashMap<YamlNode, List<Entry>> entries = new IdentityHashMap<>();

  YamlLayout(String text, YamlNode root) {
    this.text = text;
    this.root = root;
    this.offsets =
        text.codePointCount(0, text.length()) == text.length()
            ? null
            : IntStream.rangeClosed(0, text.length())
                .filter(i -> i == text.length() || !Character.isLowSurrogate(text.charAt(i)))
                .toArray();
  }

  /** The whole document's value, as if it were an entry. */
  Entry top() {
    return new Entry(start(root), null, start(root), root, lineEnd(end(root)));
  }

  /** Where a node starts, with its anchor and its tag. */
  int start(YamlNode node) {
    return offset(node.first().getStartMark());
  }

  int end(YamlNode node) {
    if (node.isBlockCollection() || isBarePair(node)) {
      List<Entry> all = entries(node);
      return all.get(all.size() - 1).end;
    }
    int end = offset(node.last().getEndMark());
    if (node.isBlockScalar()) {
      // The parser counts the empty lines below it, which are content only after a `+`.
      end = beforeBreak(end);
      while (beforeBreak(end) < end && !keepsBlankLines(node)) {
        end = beforeBreak(end);
      }
    }
    return end;
  }

  /** Whether it is a map of one key in a flow list, which needs no braces. */
  boolean isBarePair(YamlNode node) {
    return node.isMap() && !node.isBlockCollection() && !text.startsWith("{", opened(node) - 1);
  }

  /** Just after the bracket of a flow collection. */
  int opened(YamlNode node) {
    return offset(node.first().getEndMark());
  }

  List<Entry> entries(YamlNode collection) {
    List<Entry> known = entries.get(collection);
    if (known == null) {
      known = findEntries(collection);
      entries.put(collection, known);
    }
    return known;
  }

  private List<Entry> findEntries(YamlNode collection) {
    List<Entry> found = new ArrayList<>();
    boolean block = collection.isBlockCollection();
    List<YamlNode> children = collection.children();
    int at = isBarePair(collection) ? start(collection) : opened(collection);
    if (block && !collection.isMap() && text.startsWith("-", at - 1)) {
      at--; // A list that is not indented opens with its dash, and any other just before it.
    }
    for (int i = 0; i < children.size(); i++) {
      int start = skipBlank(at);
      YamlNode key = collection.isMap() ? children.get(i++) : null;
      YamlNode node = children.get(i);
      int slot = key != null ? afterColon(key, block) : block ? start + 1 : start;
      int end = key != null && slot == NO_SLOT ? end(key) : node.isMissing() ? slot : end(node);
      found.add(new Entry(start, key, slot, node, block ? lineEnd(end) : end));
      at = block ? end : skipBlank(end) + 1;
    }
    return found;
  }

  private int afterColon(YamlNode key, boolean block) {
    int at = skipBlank(end(key));
    return text.startsWith(":", at) && (!block || isBlank(at + 1)) ? at + 1 : NO_SLOT;
  }

  /** Where a node's content starts, after its anchor and its tag. */
  int content(YamlNode node) {
    int at = start(node);
    while (text.startsWith("&", at) || text.startsWith("!", at)) {
      while (!isBlank(at)) {
        at++;
      }
      at = skipBlank(at);
    }
    return at;
  }

  /** What opens a block scalar, such as {@code |-}. */
  String header(YamlNode blockScalar) {
    int start = content(blockScalar);
    int end = start;
    while (!isBlank(end)) {
      end++;
    }
    return text.substring(start, end);
  }

  boolean keepsBlankLines(YamlNode blockScalar) {
    return header(blockScalar).contains("+");
  }

  /** The indents of the first map and the first list that stand under a key. */
  YamlWriter.Indents indents() {
    Map<Boolean, Integer> byKind = new HashMap<>();
    findIndents(root, byKind);
    YamlWriter.Indents usual = YamlWriter.Indents.USUAL;
    return new YamlWriter.Indents(
        byKind.getOrDefault(true, usual.map()), byKind.getOrDefault(false, usual.list()));
  }

  private void findIndents(YamlNode node, Map<Boolean, Integer> byKind) {
    if (!node.isBlockCollection() || byKind.size() == 2) {
      return;
    }
    for (Entry entry : entries(node)) {
      if (node.isMap() && entry.node.isBlockCollection()) {
        byKind.putIfAbsent(entry.node.isMap(), indent(entry.node) - indent(node));
      }
      findIndents(entry.node, byKind);
    }
  }

  /** The column of the entries of a block collection. */
  int indent(YamlNode collection) {
    return column(entries(collection).get(0).start);
  }

  int column(int at) {
    return at - lineStart(at);
  }

  int lineStart(int from) {
    int at = from;
    while (at > 0 && !isBreak(at - 1)) {
      at--;
    }
    return at;
  }

  int lineEnd(int from) {
    int at = from;
    while (at < text.length() && !isBreak(at)) {
      at++;
    }
    return at;
  }

  /** Steps back over one line end, if there is one. */
  int beforeBreak(int at) {
    return text.startsWith("\r\n", at - 2) ? at - 2 : at > 0 && isBreak(at - 1) ? at - 1 : at;
  }

  /** Skips white space and comments. */
  int skipBlank(int from) {
    int at = from;
    while (at < text.length() && (isBlank(at) || text.charAt(at) == '#')) {
      at = isBlank(at) ? at + 1 : lineEnd(at);
    }
    return at;
  }

  private boolean isBlank(int at) {
    return at >= text.length() || isBreak(at) || text.charAt(at) == ' ' || text.charAt(at) == '\t';
  }

  private boolean isBreak(int at) {
    return text.charAt(at) == '\n' || text.charAt(at) == '\r';
  }

  private int offset(Optional<Mark> mark) {
    int index = mark.orElseThrow().getIndex();
    return offsets == null ? index : offsets[index];
  }
}
