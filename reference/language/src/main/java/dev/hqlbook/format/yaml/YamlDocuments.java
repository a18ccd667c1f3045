package dev.hqlbook.format.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hqlbook.format.ParallelDecoding;
import dev.hqlbook.format.bytes.DataLimit;
import dev.hqlbook.format.utf8.Utf8Input;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * Splits a YAML text into documents at the lines that start with {@code ---} or {@code ...}, and
 * reads each. SnakeYAML would read into the next document before returning one, which would delay a
 * live pipe. See {@code book/io/formats-yaml.md}.
 */
final class YamlDocuments implements Cursor {
  private final Utf8Input text;
  private final YamlReader reader;
  private long line;
  private long documentLine;

  /** Whether the last document had a marker or content, and not only comments. */
  private boolean begun;

  YamlDocuments(Utf8Input text, YamlReader reader) {
    this.text = text;
    this.reader = reader;
    this.line = text.lineAt(text.position());
  }

  static ParallelDecoding.Codec codec() {
    return new ParallelDecoding.Codec() {
      @Override
      public ParallelDecoding.Decoder newDecoder() {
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
      String document = nextDocument(null);
      if (document.isEmpty()) {
        return null;
      }
      Value value = reader.read(document, text, firstLine);
      if (value != null) {
        documentLine = firstLine;
        return value;
      }
    }
  }

  @Override
  public long line() {
    return documentLine;
  }

  /**
   * A stretch of the text that holds at most one document.
   *
   * @param isDocument false if it has only comments
   * @param value null if the document is empty
   */
  record Piece(String text, long firstLine, boolean isDocument, @Nullable Value value) {}

  /** As {@link #next}, with the text as it stands, and with no piece skipped. */
  @Nullable Piece nextPiece() {
    long firstLine = line;
    StringBuilder verbatim = new StringBuilder();
    String document = nextDocument(verbatim);
    return document.isEmpty()
        ? null
        : new Piece(verbatim.toString(), firstLine, begun, reader.read(document, text, firstLine));
  }

  private String nextDocument(@Nullable StringBuilder verbatim) {
    StringBuilder document = new StringBuilder();
    long start = text.position();
    long firstLine = line;
    begun = false;
    while (text.nextLine()) {
      String content = text.lineText();
      if (begun && isMarker(content, "---")) {
        text.unread();
        break;
      }
      if (text.position() - start > DataLimit.DOCUMENT_BYTES.most) {
        throw DataLimit.DOCUMENT_BYTES.at(text.origin(), firstLine);
      }
      if (content.startsWith("\uFEFF")) {
        throw text.malformed(
            "not YAML: at line " + line + ", found a byte order mark, as if files had been joined");
      }
      line++;
      if (verbatim != null) {
        verbatim.append(new String(text.bytes(text.keptFrom(), text.position()), UTF_8));
      }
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

  static boolean isMarker(String line, String marker) {
    return line.startsWith(marker)
        && (line.length() == 3 || line.charAt(3) == ' ' || line.charAt(3) == '\t');
  }
}
