package dev.hqlbook.format;

import dev.hqlbook.format.JsonSpans.Member;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * The white space of a JSON text, in which a rewrite lays out what is new.
 *
 * @param lineEnd LF or CRLF
 * @param step one level of indent
 * @param colon what stands between a key and its value
 * @param comma what stands between two members on one line
 */
record JsonStyle(String lineEnd, String step, String colon, String comma) {
  /** The style that the first indented line, key and comma of a valid text show. */
  static JsonStyle of(byte[] json, List<Member> documents) {
    int lineFeed = indexOf(json, 0, json.length, '\n');
    String lineEnd = lineFeed > 0 && json[lineFeed - 1] == '\r' ? "\r\n" : "\n";
    String step = "  ";
    String colon = null;
    String comma = null;
    Member value = documents.isEmpty() ? null : documents.get(0);
    boolean spansLines = value != null && indexOf(json, value.start(), value.end(), '\n') >= 0;
    // The first members lead down to the first key.
    for (int depth = 0; value != null && colon == null && isContainer(json, value); depth++) {
      List<Member> members = JsonSpans.members(json, value);
      Member first = members.isEmpty() ? null : members.get(0);
      if (first != null && depth == 0) {
        String lead = text(json, value.valueStart() + 1, first.start());
        step = lead.contains("\n") ? indentIn(lead) : step;
      }
      if (first != null && first.valueStart() > first.start()) {
        colon = colonOf(json, first);
      }
      String gap =
          members.size() < 2 ? "\n" : text(json, members.get(0).end(), members.get(1).start());
      comma = gap.contains("\n") ? comma : gap;
      value = first;
    }
    colon = colon != null ? colon : spansLines || ", ".equals(comma) ? ": " : ":";
    return new JsonStyle(
        lineEnd, step, colon, comma != null ? comma : colon.endsWith(" ") ? ", " : ",");
  }

  /** What stands between the key of a map's member and its value. */
  static String colonOf(byte[] json, Member member) {
    int start = member.valueStart();
    while (json[start - 1] != '"') {
      start--;
    }
    return text(json, start, member.valueStart());
  }

  /** The white space after the last line feed. */
  static String indentIn(String space) {
    return space.substring(space.lastIndexOf('\n') + 1);
  }

  static String text(byte[] json, int from, int to) {
    return new String(json, from, to - from, StandardCharsets.UTF_8);
  }

  static boolean isContainer(byte[] json, Member member) {
    return json[member.valueStart()] == '{' || json[member.valueStart()] == '[';
  }

  static int indexOf(byte[] json, int from, int to, char ascii) {
    for (int at = from; at < to; at++) {
      if (json[at] == ascii) {
        return at;
      }
    }
    return -1;
  }
}
