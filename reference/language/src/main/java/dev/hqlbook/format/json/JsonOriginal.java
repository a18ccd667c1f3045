package dev.hqlbook.format.json;

import dev.hqlbook.format.Format;
import dev.hqlbook.format.OriginalText;
import dev.hqlbook.format.data.TagCheck;
import dev.hqlbook.format.json.JsonSpans.Member;
import dev.hqlbook.format.rewrite.Changes;
import dev.hqlbook.format.rewrite.Pairing;
import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a JSON or JSON Lines text ({@code book/io/rewriting.md}). Unchanged values are copied,
 * changed lists and maps keep the white space between their members, and new values follow the
 * style of the text.
 *
 * <p>An {@code indent} is that of the line on which a value starts, or null where a new value stays
 * on one line.
 */
final class JsonOriginal implements OriginalText {
  private final byte[] json;
  private final boolean lines;
  private final List<Value> documents = new ArrayList<>();
  private final List<Member> spans;
  private final JsonStyle style;

  /** Whether the whole text is valid, with no error after these documents. */
  private final boolean valid;

  JsonOriginal(Format format, String origin, byte[] json) {
    this.json = json;
    this.lines = format instanceof JsonLinesFormat;
    this.valid = format.decodeUntilFault(origin, json, documents);
    this.spans = JsonSpans.documents(json, documents.size());
    this.style = JsonStyle.of(json, spans);
  }

  @Override
  public List<Value> documents() {
    return documents;
  }

  @Override
  public List<Value> documentsOf(Value whole, boolean sequence) {
    return lines ? Format.elementsOf(whole) : Changes.documentsOf(whole, sequence, documents);
  }

  @Override
  public void write(List<Value> values, Utf8Output out) {
    List<Value> now = values.stream().map(Data::of).toList();
    now.forEach(TagCheck::refuseAll);
    if (now.isEmpty()) {
      out.put(json, 0, valid && spans.isEmpty() ? json.length : 0);
      return;
    }
    int[] partners = Pairing.of(documents, now, Changes::isSame);
    Splice splice = new Splice(out);
    String indent = spans.isEmpty() ? null : documentIndent(spans.get(0));
    out.put(json, 0, spans.isEmpty() ? 0 : spans.get(0).start());
    for (int i = 0; i < now.size(); i++) {
      int old = partners[i];
      if (i > 0) {
        putGap(old, isDelimited(now.get(i - 1)) && isDelimited(now.get(i)), out);
      }
      if (old == Pairing.NONE) {
        splice.putNew(now.get(i), indent);
      } else {
        Member span = spans.get(old);
        splice.put(span, documents.get(old), now.get(i), documentIndent(span));
      }
    }
    if (spans.isEmpty() || !valid) {
      out.put(style.lineEnd());
    } else {
      out.put(json, spans.get(spans.size() - 1).end(), json.length);
    }
  }

  /** Puts what stood before an old document, or else a line end. */
  private void putGap(int old, boolean mayTouch, Utf8Output out) {
    if (old > 0 && (mayTouch || spans.get(old - 1).end() < spans.get(old).start())) {
      out.put(json, spans.get(old - 1).end(), spans.get(old).start());
    } else {
      out.put(style.lineEnd());
    }
  }

  private static boolean isDelimited(Value data) {
    return data instanceof DataRecord || data instanceof ListValue || data instanceof StringValue;
  }

  private @Nullable String documentIndent(Member document) {
    return JsonStyle.spansLines(json, document) ? "" : null;
  }

  /**
   * A member to write.
   *
   * @param key its key, or null in a list
   * @param index its position among the old members, or {@link Pairing#NONE}
   * @param old its old value, or null if it is new
   */
  private record Entry(@Nullable String key, int index, @Nullable Value old, Value now) {}

  /** The state of one pass that writes the new text. */
  private final class Splice {
    private final Utf8Output out;
    private final JsonWriter writer;

    Splice(Utf8Output out) {
      this.out = out;
      this.writer = new JsonWriter(out);
    }

    void put(Member span, Value old, Value now, @Nullable String indent) {
      if (Changes.isSame(old, now)) {
        out.put(json, span.valueStart(), span.end());
      } else if (old instanceof DataRecord before && now instanceof DataRecord after) {
        List<Member> members = JsonSpans.members(json, span);
        putChanged(span, members, entries(members, before, after), now, indent);
      } else if (old instanceof ListValue before && now instanceof ListValue after) {
        putChanged(span, JsonSpans.members(json, span), entries(before, after), now, indent);
      } else {
        putNew(now, indent);
      }
    }

    private List<Entry> entries(ListValue old, ListValue now) {
      int[] partners = Pairing.of(old.items(), now.items(), Changes::isSame);
      List<Entry> entries = new ArrayList<>();
      for (int i = 0; i < partners.length; i++) {
        Value before = partners[i] == Pairing.NONE ? null : old.items().get(partners[i]);
        entries.add(new Entry(null, partners[i], before, now.items().get(i)));
      }
      return entries;
    }

    /** Of a repeated key the last is the one that counts; the others stay as they are. */
    private List<Entry> entries(List<Member> members, DataRecord old, DataRecord now) {
      Map<String, List<Integer>> places = new HashMap<>();
      for (int i = 0; i < members.size(); i++) {
        places.computeIfAbsent(members.get(i).key(), key -> new ArrayList<>(1)).add(i);
      }
      List<Entry> entries = new ArrayList<>();
      for (String key : Changes.keysToWrite(old.keys().given(), now)) {
        Value value = Changes.at(now, key);
        List<Integer> found = places.getOrDefault(key, List.of(Pairing.NONE));
        for (int i = 0; i < found.size(); i++) {
          entries.add(
              new Entry(key, found.get(i), i < found.size() - 1 ? value : old.get(key), value));
        }
      }
      boolean repeats = members.size() > old.size();
      if (repeats && !now.isFixed()) {
        entries.sort(
            Comparator.comparingInt(entry -> entry.index < 0 ? members.size() : entry.index));
      }
      return entries;
    }

    private void putChanged(
        Member span,
        List<Member> members,
        List<Entry> entries,
        Value now,
        @Nullable String indent) {
      if (members.isEmpty() || entries.isEmpty()) {
        putNew(now, indent);
        return;
      }
      Member last = members.get(members.size() - 1);
      String lead = JsonStyle.leadOf(json, span, members);
      String inner = lead.contains("\n") ? JsonStyle.indentIn(lead) : null;
      out.put(json, span.valueStart(), members.get(0).start());
      for (int i = 0; i < entries.size(); i++) {
        Entry entry = entries.get(i);
        // A member keeps the gap before it; a new one, or the old first, takes the last gap.
        int gap = entry.index > 0 ? entry.index : members.size() - 1;
        if (i > 0 && gap > 0) {
          out.put(json, members.get(gap - 1).end(), members.get(gap).start());
        } else if (i > 0) {
          out.put(inner != null ? "," + lead : style.comma());
        }
        if (entry.old != null) {
          Member member = members.get(entry.index);
          out.put(json, member.start(), member.valueStart());
          put(
              member,
              entry.old,
              entry.now,
              inner != null || indent == null ? inner : indentOf(member));
        } else {
          putKey(entry.key, entry.key == null ? "" : JsonStyle.colonOf(json, last));
          putNew(entry.now, inner);
        }
      }
      out.put(json, last.end(), span.end());
    }

    /** The indent of a member that shares its line with an opening bracket, if it spans lines. */
    private @Nullable String indentOf(Member member) {
      if (!JsonStyle.spansLines(json, member)) {
        return null;
      }
      int start = member.end() - 1;
      while (json[start - 1] != '\n') {
        start--;
      }
      String line = JsonStyle.text(json, start, member.end());
      return line.substring(0, line.length() - line.stripLeading().length());
    }

    void putNew(Value data, @Nullable String indent) {
      String inner = indent == null ? null : indent + style.step();
      if (data instanceof DataRecord record && record.size() > 0) {
        List<String> keys = record.keys().given();
        for (int i = 0; i < keys.size(); i++) {
          putOpening(i, '{', inner);
          putKey(keys.get(i), style.colon());
          putNew(Changes.at(record, keys.get(i)), inner);
        }
        putClosing('}', indent);
      } else if (data instanceof ListValue list && !list.items().isEmpty()) {
        for (int i = 0; i < list.items().size(); i++) {
          putOpening(i, '[', inner);
          putNew(list.items().get(i), inner);
        }
        putClosing(']', indent);
      } else {
        writer.putCompact(data);
      }
    }

    private void putKey(@Nullable String key, String colon) {
      if (key != null) {
        writer.putCompact(new StringValue(key));
        out.put(colon);
      }
    }

    private void putOpening(int member, char bracket, @Nullable String indent) {
      out.put(member == 0 ? String.valueOf(bracket) : indent == null ? style.comma() : ",");
      out.put(indent == null ? "" : style.lineEnd() + indent);
    }

    private void putClosing(char bracket, @Nullable String indent) {
      out.put(indent == null ? "" : style.lineEnd() + indent);
      out.put(bracket);
    }
  }
}
