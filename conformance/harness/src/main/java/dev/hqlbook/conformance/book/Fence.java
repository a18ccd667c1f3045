package dev.hqlbook.conformance.book;

import java.util.List;

/**
 * A fenced code block and its place in the chapter. Lines count from 1, and bytes from 0.
 *
 * @param content its lines, each ending in a line feed, without the indent of lists and quotes
 * @param line the line of the opening fence
 * @param endLine the line of the closing fence
 * @param start the first byte of the opening line
 * @param end the byte after the closing line and its line break
 */
public record Fence(String info, String content, int line, int endLine, int start, int end) {
  /** The first word of the info string. */
  public String language() {
    int length = 0;
    while (length < info.length() && " \t,".indexOf(info.charAt(length)) < 0) {
      length++;
    }
    return info.substring(0, length);
  }

  /** Whether its info string says that it is no example, as {@code hql,ignore} does. */
  boolean isIgnored() {
    return info.contains("ignore") && List.of(info.split("[\\s,]+")).lastIndexOf("ignore") > 0;
  }
}
