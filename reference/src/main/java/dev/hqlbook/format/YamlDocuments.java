package dev.hqlbook.format;

import dev.hqlbook.value.Cursor;
import dev.hqlbook.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * Splits a YAML text at its markers, which mean the same wherever a line starts with one. The
 * parser would read on into the next document before it gave this one, and so hold up a live pipe.
 */
final class YamlDocuments implements Cursor {
  private final Utf8Input text;
  private final YamlReader reader;
  private long line;

  private YamlDocuments(Utf8Input text, YamlReader reader) {
    this.text = text;
    this.reader = reader;
    this.line = text.lineAt(text.position());
  }

  static Blocks.Codec codec() {
    return new Blocks.Codec() {
      @Override
      public Blocks.Decoder newDecoder() {
        YamlReader reader = new YamlReader();
        return text -> new YamlDocuments(text, reader);
      }

      @Override
      public int cut(byte[] bytes, int length) {
        for (int at = length - 4; at > 0; at--) {
          boolean dashes = bytes[at] == '-' && bytes[at + 1] == '-' && bytes[at + 2] == '-';
          if (dashes && bytes[at - 1] == '\n' && (bytes[at + 3] == '\n' || bytes[at + 3] == '\r')) {
            return at;
          }
        }
        return 0;
      }
    };
  }

  @Override
  public @Nullable Value next() {
    while (true) {
      long firstLine = line;
      String document = nextDocument();
      if (document.isEmpty()) {
        return null;
      }
      Value value = reader.read(document, text, firstLine);
      if (value != null) {
        return value;
      }
    }
  }

  private String nextDocument() {
    StringBuilder document = new StringBuilder();
    long start = text.position();
    long firstLine = line;
    boolean begun = false;
    while (text.nextLine()) {
      String content = text.lineText();
      if (begun && isMarker(content, "---")) {
        text.unread();
        break;
      }
      if (text.position() - start > DataLimit.DOCUMENT_BYTES.most) {
        throw DataLimit.DOCUMENT_BYTES.at(text.origin(), firstLine);
      }
      line++;
      if (isMarker(content, "...")) {
        document.append(begun ? content : "").append('\n');
        break;
      }
      document.append(content).append(endsWithBreak() ? "\n" : "");
      // Directives and comments belong to the `---` below them.
      begun =
          begun
              || !(content.isBlank() || content.startsWith("%") || content.strip().startsWith("#"));
    }
    return document.toString();
  }

  private boolean endsWithBreak() {
    byte last = text.byteAt(text.position() - 1);
    return last == '\n' || last == '\r';
  }

  private static boolean isMarker(String line, String marker) {
    return line.startsWith(marker)
        && (line.length() == 3 || line.charAt(3) == ' ' || line.charAt(3) == '\t');
  }
}
