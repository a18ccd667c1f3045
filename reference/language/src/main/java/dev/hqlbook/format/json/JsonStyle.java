package dev.hqlbook.format.json;

import dev.hqlbook.format.json.JsonSpans.Member;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;

/**
 * The white space conventions of a JSON text, which a rewrite applies to new values.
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
    if (!documents.isEmpty()) {
      Member document = documents.get(0);
      List<Member> members = membersIfAny(json, document);
      String lead = members.isEmpty() ? "" : leadOf(json, document, members);
      step = lead.contains("\n") ? indentIn(lead) : step;
      // The first members lead down to the first key.
      while (!members.isEmpty()) {
        Member first = members.get(0);
        String gap = members.size() > 1 ? text(json, first.end(), members.get(1).start()) : null;
        comma = gap == null || gap.contains("\n") ? comma : gap;
        if (first.valueStart() > first.start()) {
          colon = colonOf(json, first);
          break;
        }
        members = membersIfAny(json, first);
      }
      if (colon == null && (spansLines(json, document) || ", ".equals(comma))) {
        colon = ": ";
      }
    }
    colon = Objects.requireNonNullElse(colon, ":");
    comma = Objects.requireNonNullElse(comma, colon.endsWith(" ") ? ", " : ",");
    return new JsonStyle(lineEnd, step, colon, comma);
  }

  /** What stands between a container's opening bracket and the first of its members. */
  static String leadOf(byte[] json, Member container, List<Member> members) {
    return text(json, container.valueStart() + 1, members.get(0).start());
  }

  static boolean spansLines(byte[] json, Member member) {
    return indexOf(json, member.start(), member.end(), '\n') >= 0;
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

  private static List<Member> membersIfAny(byte[] json, Member value) {
    byte opening = json[value.valueStart()];
    return opening == '{' || opening == '[' ? JsonSpans.members(json, value) : List.of();
  }

  private static int indexOf(byte[] json, int from, int to, char ascii) {
    for (int at = from; at < to; at++) {
      if (json[at] == ascii) {
        return at;
      }
    }
    return -1;
  }
}
