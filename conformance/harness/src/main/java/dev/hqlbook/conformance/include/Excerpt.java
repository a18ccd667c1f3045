package dev.hqlbook.conformance.include;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What an include names: a file and, after a colon, a range of lines or an anchor in it.
 *
 * @param part empty for the whole file
 * @param rustdoc whether it is a {@code rustdoc_include}, for which an anchor may open again
 */
record Excerpt(String path, String part, boolean rustdoc) {
  /** As in mdBook, an end that is no number is the end of the file. */
  private static final Pattern RANGE = Pattern.compile("(\\d{0,9})(:(?:(\\d{1,9})(?::.*)?|.*))?");

  private static final Pattern ANCHOR = Pattern.compile("(?U)ANCHOR(_END)?:\\s*+([\\w-]++)");

  static Excerpt parse(String argument, boolean rustdoc) {
    String[] pieces = argument.split(":", 2);
    return new Excerpt(pieces[0], pieces.length > 1 ? pieces[1] : "", rustdoc);
  }

  boolean isByNumber() {
    return !part.isEmpty() && RANGE.matcher(part).matches();
  }

  /** The numbers of the lines that it selects, counted from 1. */
  List<Integer> select(List<String> lines) {
    Matcher range = RANGE.matcher(part);
    if (!range.matches()) {
      return anchored(lines, part.split(":", 2)[0]);
    }
    int first = range.group(1).isEmpty() ? 1 : Math.max(1, Integer.parseInt(range.group(1)));
    int last = lines.size();
    if (range.group(2) == null) {
      last = part.isEmpty() ? last : Math.min(last, first);
    } else if (range.group(3) != null) {
      last = Math.min(last, Integer.parseInt(range.group(3)));
    }
    if (first > last && !part.isEmpty()) {
      throw new IncludeError("`" + part + "` selects none of its " + lines.size() + " lines");
    }
    return IntStream.rangeClosed(first, last).boxed().toList();
  }

  /** The lines between the anchor's two marks, without the marks of other anchors. */
  private List<Integer> anchored(List<String> lines, String name) {
    List<Integer> selected = new ArrayList<>();
    boolean found = false;
    boolean open = false;
    for (int i = 0; i < lines.size(); i++) {
      Matcher mark = ANCHOR.matcher(lines.get(i));
      if (!mark.find()) {
        if (open) {
          selected.add(i + 1);
        }
      } else if (mark.group(2).equals(name)) {
        open = mark.group(1) == null;
        found |= open;
        if (found && !open && !rustdoc) {
          break;
        }
      }
    }
    if (!found) {
      throw new IncludeError("it has no line with `ANCHOR: " + name + "`");
    }
    return selected;
  }
}
