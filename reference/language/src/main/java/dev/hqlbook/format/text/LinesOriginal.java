package dev.hqlbook.format.text;

import dev.hqlbook.format.Format;
import dev.hqlbook.format.OriginalText;
import dev.hqlbook.format.rewrite.Changes;
import dev.hqlbook.format.rewrite.Pairing;
import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Rewrites a file of lines ({@code book/io/rewriting.md}). Each line keeps its LF or CRLF, and a
 * missing final line end stays missing.
 */
final class LinesOriginal implements OriginalText {
  private final List<Value> lines = new ArrayList<>();
  private final BitSet endsInReturn = new BitSet();
  private final boolean lastIsOpen;

  LinesOriginal(Format format, String origin, byte[] text) {
    boolean valid = format.decodeUntilFault(origin, text, lines);
    lastIsOpen = valid && text.length > 0 && text[text.length - 1] != '\n';
    for (int at = 0, line = 0; at < text.length; at++) {
      if (text[at] == '\n') {
        endsInReturn.set(line++, at > 0 && text[at - 1] == '\r');
      }
    }
  }

  @Override
  public List<Value> documents() {
    return lines;
  }

  @Override
  public void write(List<Value> values, Utf8Output out) {
    List<Value> now = new ArrayList<>();
    values.forEach(value -> now.add(new StringValue(Printer.bare(value))));
    int[] partners = Pairing.of(lines, now, Changes::isSame);
    for (int i = 0; i < now.size(); i++) {
      String line = Printer.bare(now.get(i));
      boolean hadEnd = partners[i] >= 0 && !(lastIsOpen && partners[i] == lines.size() - 1);
      out.put(line);
      if (i < now.size() - 1 || !lastIsOpen || line.isEmpty()) {
        out.put(endsInReturn.get(hadEnd ? partners[i] : 0) ? "\r\n" : "\n");
      }
    }
  }
}
