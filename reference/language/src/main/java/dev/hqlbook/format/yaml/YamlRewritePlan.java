package dev.hqlbook.format.yaml;

import dev.hqlbook.format.Format;
import dev.hqlbook.format.rewrite.Changes;
import dev.hqlbook.format.rewrite.Pairing;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.common.Anchor;

/**
 * Decides which old entries of a map or list stay in a rewrite, and what they hold. It follows the
 * new text as it is written, to know what each alias would stand for at that point.
 */
final class YamlRewritePlan {
  /**
   * One entry of the new map or list.
   *
   * @param old the index of the entry whose text it takes over, or {@link Pairing#NONE}
   * @param key null in a list, and for {@code <<}
   */
  record Step(int old, @Nullable String key, YamlTaggedValue now) {
    boolean isNew() {
      return old == Pairing.NONE;
    }
  }

  private final Map<Anchor, YamlTaggedValue> anchors = new HashMap<>();

  /** Notes what a node that was just written holds, in case it has an anchor. */
  void written(YamlNode node, YamlTaggedValue old, YamlTaggedValue now) {
    if (node.anchor() != null && !node.isAlias()) {
      anchors.put(node.anchor(), old.spells(now) ? old : now);
    }
  }

  /** Notes that a node is being written, so that its anchor stands for nothing yet. */
  void opened(YamlNode node) {
    if (!node.isAlias()) {
      anchors.remove(node.anchor());
    }
  }

  /** Whether an alias, which stood for {@code old}, stands for {@code now} at this point. */
  boolean holds(YamlNode alias, YamlTaggedValue old, YamlTaggedValue now) {
    YamlTaggedValue current = anchors.get(alias.anchor());
    return current != null && current.spells(now) && (old.spells(current) || now.spells(current));
  }

  static List<Step> ofList(ListValue old, ListValue now) {
    int[] partners = pair(old.items(), now.items());
    return IntStream.range(0, partners.length)
        .mapToObj(i -> new Step(partners[i], null, YamlTaggedValue.of(now, i)))
        .toList();
  }

  static int[] pair(List<Value> old, List<Value> now) {
    return Pairing.of(old, now, (a, b) -> YamlTaggedValue.of(a).spells(YamlTaggedValue.of(b)));
  }

  /**
   * The steps of a map.
   *
   * @param merged the maps that its {@code <<} brings, if that is to stay
   */
  static List<Step> ofMap(YamlNode map, DataRecord now, @Nullable Value merged) {
    DataRecord old = (DataRecord) map.value();
    Map<String, Integer> own = ownKeys(map);
    DataRecord inherited = merged == null ? DataRecord.EMPTY : inherited(merged);
    List<Step> steps = new ArrayList<>();
    List<Step> overrides = new ArrayList<>();
    for (String key : Changes.keysToWrite(old.keys().given(), now)) {
      Integer index = YamlTaggedValue.spellsKey(old, now, key) ? own.get(key) : null;
      Step step = new Step(index == null ? Pairing.NONE : index, key, YamlTaggedValue.of(now, key));
      if (index != null || inherited.get(key) == null) {
        steps.add(step);
      } else if (!YamlTaggedValue.spellsEntry(inherited, now, key)) {
        overrides.add(step);
      }
    }
    steps.addAll(overrides);
    if (merged != null) {
      int index = mergeIndex(map);
      long above = steps.stream().filter(step -> !step.isNew() && step.old < index).count();
      steps.add((int) above, new Step(index, null, YamlTaggedValue.of(merged)));
    }
    return steps;
  }

  /** The index of a map's {@code <<} entry, or {@link Pairing#NONE}. */
  static int mergeIndex(YamlNode map) {
    return IntStream.range(0, map.children().size() / 2)
        .filter(i -> YamlReader.isMergeKey(map.children().get(2 * i).first()))
        .findFirst()
        .orElse(Pairing.NONE);
  }

  /**
   * What a map's {@code <<} is to bring, or null if it cannot stay: it would bring back a key that
   * was removed. Its aliases follow their anchors, and the map overrides what differs.
   */
  @Nullable Value merged(YamlNode map, DataRecord now) {
    int index = mergeIndex(map);
    if (index == Pairing.NONE) {
      return null;
    }
    YamlNode source = map.children().get(2 * index + 1);
    for (Value merged : List.of(current(source), source.value())) {
      boolean maps = Format.elementsOf(merged).stream().allMatch(DataRecord.class::isInstance);
      if (maps && inherited(merged).keys().names().stream().allMatch(key -> now.get(key) != null)) {
        return merged;
      }
    }
    return null;
  }

  private Value current(YamlNode source) {
    if (source.isAlias()) {
      return anchors.getOrDefault(source.anchor(), YamlTaggedValue.of(source.value())).value();
    }
    return source.isMap()
        ? source.value()
        : new ListValue(source.children().stream().map(this::current).toList());
  }

  private static DataRecord inherited(Value merged) {
    return YamlValues.merge(DataRecord.EMPTY, 0, merged);
  }

  private static Map<String, Integer> ownKeys(YamlNode map) {
    Map<String, Integer> indexes = new HashMap<>();
    for (int i = 0; i < map.children().size(); i += 2) {
      YamlNode key = map.children().get(i);
      if (!YamlReader.isMergeKey(key.first())) {
        indexes.put(((StringValue) key.value()).value(), i / 2);
      }
    }
    return indexes;
  }
}
