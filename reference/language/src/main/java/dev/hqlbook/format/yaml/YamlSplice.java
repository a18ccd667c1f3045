package dev.hqlbook.format.yaml;

import dev.hqlbook.format.yaml.YamlLayout.Entry;
import dev.hqlbook.format.yaml.YamlRewritePlan.Step;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.value.CollectionMarks;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Value;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.snakeyaml.engine.v2.events.ScalarEvent;

/**
 * Writes a new value into the old text of one document, copying every unchanged part. See {@code
 * book/io/formats-yaml.md}.
 */
final class YamlSplice {
  /** What stands before a value. */
  enum After {
    NOTHING,
    DASH,
    COLON,
    /** Anything between brackets. */
    BRACKET
  }

  /**
   * Where a value stands.
   *
   * @param indent the column of its dash or key
   */
  record Place(After after, int indent) {}

  private final YamlLayout layout;
  private final YamlRewritePlan plan = new YamlRewritePlan();
  private final YamlDraft draft;
  private final YamlReplacement replacement;
  private final boolean quotesBlocks;

  /**
   * Prepares one rewrite of a document.
   *
   * @param quotesBlocks whether to quote the block scalars that the lines around them could add to
   */
  YamlSplice(YamlLayout layout, String lineEnd, boolean quotesBlocks) {
    this.layout = layout;
    this.quotesBlocks = quotesBlocks;
    this.draft = new YamlDraft(layout, lineEnd);
    this.replacement = new YamlReplacement(layout, draft, quotesBlocks);
  }

  /** The document's text with this value. */
  String with(Value now) {
    Entry top = layout.top();
    draft.copy(0, top.slot());
    Place place = new Place(After.NOTHING, layout.column(top.slot()));
    putValue(top, place, YamlTaggedValue.of(layout.root.value()), YamlTaggedValue.of(now));
    draft.copyBetween(top.end(), layout.text.length(), 0);
    return draft.toString();
  }

  /** Writes an entry from its slot to its end. */
  private void putValue(Entry entry, Place place, YamlTaggedValue old, YamlTaggedValue now) {
    Guard.poll();
    YamlNode node = entry.node();
    plan.opened(node);
    List<Step> steps = node.isCollection() ? steps(node, old, now) : List.of();
    if (!steps.isEmpty()) {
      Members members = new Members(entry, now.value(), steps);
      if (node.isBlockCollection()) {
        putBlock(members, place);
      } else {
        putFlow(members);
      }
    } else if (stays(node, old, now)) {
      draft.copy(entry.slot(), entry.end());
      if (node.isBlockScalar()) {
        draft.endBlockScalar(entry.end());
      }
    } else {
      replacement.put(entry, place, now);
    }
    plan.written(node, old, now);
  }

  private boolean stays(YamlNode node, YamlTaggedValue old, YamlTaggedValue now) {
    if (node.isAlias()) {
      return plan.holds(node, old, now);
    }
    boolean atRisk = quotesBlocks && node.isBlockScalar() && layout.keepsBlankLines(node);
    return node.children().isEmpty() && !atRisk && old.spells(now);
  }

  /** The new entries of an old map or list; none if it is to be written afresh. */
  private List<Step> steps(YamlNode node, YamlTaggedValue old, YamlTaggedValue now) {
    if (node.children().isEmpty() || (now.tag() != null && !now.tag().equals(old.tag()))) {
      return List.of();
    }
    List<Step> steps = List.of();
    boolean related = old.tag() == null || now.tag() != null;
    if (node.isMap() && now.value() instanceof DataRecord record) {
      steps = YamlRewritePlan.ofMap(node, record, plan.merged(node, record));
      related |= steps.stream().anyMatch(step -> !step.isNew());
    } else if (old.value() instanceof ListValue before && now.value() instanceof ListValue after) {
      steps = YamlRewritePlan.ofList(before, after);
      related =
          related
              || steps.stream()
                  .anyMatch(s -> !s.isNew() && YamlTaggedValue.of(before, s.old()).spells(s.now()));
    }
    boolean needsBraces = layout.isBarePair(node) && (steps.size() != 1 || steps.get(0).isNew());
    // A tag is not handed on to a value that has nothing in common with the one that it was for.
    return related && !needsBraces ? steps : List.of();
  }

  /** A map or list that is written entry by entry. */
  private record Members(Entry holder, Value now, List<Step> steps) {}

  private void putBlock(Members members, Place place) {
    Entry holder = members.holder;
    List<Entry> entries = layout.entries(holder.node());
    int indent = layout.indent(holder.node());
    YamlBlockGaps gaps = new YamlBlockGaps(layout, draft, holder, place, kept(members.steps));
    Place inner = new Place(holder.node().isMap() ? After.COLON : After.DASH, indent);
    for (Step step : members.steps) {
      gaps.putBefore(step.old());
      if (step.isNew() || !putOld(members, entries.get(step.old()), step, inner)) {
        draft.write(
            writer -> {
              if (members.now instanceof DataRecord record) {
                writer.putEntry(record, Objects.requireNonNull(step.key()), step.now(), indent);
              } else {
                writer.putItem(step.now(), indent);
              }
            });
      }
    }
    gaps.finish();
  }

  private void putFlow(Members members) {
    Entry holder = members.holder;
    List<Entry> entries = layout.entries(holder.node());
    YamlFlowGaps commas = new YamlFlowGaps(layout, draft, holder);
    draft.copy(holder.slot(), entries.get(0).start());
    for (int i = 0; i < members.steps.size(); i++) {
      Step step = members.steps.get(i);
      if (i > 0) {
        commas.putBetween(members.steps.get(i - 1).old(), step.old());
      }
      Place inner = new Place(After.BRACKET, 0);
      if (step.isNew() || !putOld(members, entries.get(step.old()), step, inner)) {
        draft.write(
            writer -> {
              if (members.now instanceof DataRecord record) {
                writer.putFlowEntry(record, Objects.requireNonNull(step.key()));
              } else {
                writer.putFlow(step.now(), null);
              }
            });
      }
    }
    commas.putAfter(members.steps.get(members.steps.size() - 1).old());
  }

  /**
   * Writes an old entry with its new value. False, with nothing written, if its key cannot stay.
   */
  private boolean putOld(Members members, Entry entry, Step step, Place place) {
    Object at = step.key() == null ? step.old() : step.key();
    CollectionMarks marks = CollectionMarks.of(members.holder.node().value());
    YamlTaggedValue old = YamlTaggedValue.within(marks, at, entry.node().value());
    YamlNode key = entry.key();
    boolean hasSlot = entry.slot() != YamlLayout.NO_SLOT;
    if ((key != null && !keyStays(key)) || !(hasSlot || old.spells(step.now()))) {
      return false;
    }
    draft.copy(entry.start(), hasSlot ? entry.slot() : entry.end());
    if (key != null && key.anchor() != null && key.first() instanceof ScalarEvent scalar) {
      YamlTaggedValue named = YamlTaggedValue.of(YamlValues.of(scalar));
      plan.written(key, named, named);
    }
    if (hasSlot) {
      putValue(entry, place, old, step.now());
    }
    return true;
  }

  private boolean keyStays(YamlNode key) {
    YamlTaggedValue text = YamlTaggedValue.of(key.value());
    return !key.isAlias() || plan.holds(key, text, text);
  }

  private static Set<Integer> kept(List<Step> steps) {
    return steps.stream().filter(s -> !s.isNew()).map(Step::old).collect(Collectors.toSet());
  }
}
