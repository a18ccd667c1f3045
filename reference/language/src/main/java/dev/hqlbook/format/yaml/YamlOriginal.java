package dev.hqlbook.format.yaml;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.diagnostic.Note;
import dev.hqlbook.format.OriginalText;
import dev.hqlbook.format.rewrite.Changes;
import dev.hqlbook.format.rewrite.Pairing;
import dev.hqlbook.format.utf8.Utf8Input;
import dev.hqlbook.format.utf8.Utf8Output;
import dev.hqlbook.format.yaml.YamlDocuments.Piece;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.convert.KeyOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A YAML file that is being rewritten. Each changed document is parsed again before it is written,
 * to verify that it holds the new value. See {@code book/io/formats-yaml.md} and {@code
 * book/io/rewriting.md}.
 */
final class YamlOriginal implements OriginalText {
  private static final Pattern LINE_END = Pattern.compile("\r\n|\r|\n");
  private static final Pattern MARKER = Pattern.compile("[\r\n](?=---)");

  private final Utf8Input input;
  private final List<Piece> pieces = new ArrayList<>();
  private final List<Value> documents = new ArrayList<>();

  /** For each document, the index of its piece. */
  private final List<Integer> places = new ArrayList<>();

  private final String lineEnd;

  YamlOriginal(Utf8Input input) {
    this.input = input;
    YamlDocuments all = new YamlDocuments(input, new YamlReader());
    for (Piece piece = nextValid(all); piece != null; piece = nextValid(all)) {
      Piece body = pieces.isEmpty() ? withoutHeading(piece) : piece;
      if (body.value() != null) {
        documents.add(body.value());
        places.add(pieces.size());
      }
      pieces.add(body);
    }
    Matcher first = LINE_END.matcher(pieces.isEmpty() ? "" : pieces.get(0).text());
    this.lineEnd = first.find() ? first.group() : "\n";
  }

  /**
   * The next piece, or null at the end or at a malformed one. The program stopped reading before
   * that piece, or it would have failed there, so the rewrite drops the rest.
   */
  private static @Nullable Piece nextValid(YamlDocuments all) {
    try {
      return all.nextPiece();
    } catch (Failure failure) {
      if (failure.kind() != Kind.MALFORMED_DATA) {
        throw failure;
      }
      return null;
    }
  }

  /** Comments above the first {@code ---} are the file's, so they become a piece of their own. */
  private Piece withoutHeading(Piece first) {
    String line = firstLineOf(first.text());
    if (!YamlDocuments.isMarker(line, "---") || first.text().startsWith(line)) {
      return first;
    }
    Matcher marker = MARKER.matcher(first.text());
    String heading = first.text().substring(0, marker.find() ? marker.end() : 0);
    pieces.add(new Piece(heading, 1, false, null));
    String rest = first.text().substring(heading.length());
    return new Piece(rest, 1 + heading.lines().count(), true, first.value());
  }

  @Override
  public List<Value> documents() {
    return documents;
  }

  @Override
  public List<Value> documentsOf(Value whole, boolean sequence) {
    return Changes.documentsOf(whole, sequence, documents);
  }

  @Override
  public void write(List<Value> values, Utf8Output out) {
    List<Value> now = values.stream().map(value -> Data.of(KeyOrder.kept(value))).toList();
    int[] partners = YamlRewritePlan.pair(documents, now);
    Joiner joiner = new Joiner(out);
    for (int i = 0; i < partners.length; i++) {
      if (partners[i] == Pairing.NONE) {
        joiner.putEmptyPiecesUpTo(documents.isEmpty() ? pieces.size() : places.get(0));
        joiner.put(new YamlFormat().text(now.get(i)).replace("\n", lineEnd), Pairing.NONE);
      } else {
        int place = places.get(partners[i]);
        joiner.putEmptyPiecesUpTo(place);
        boolean isLast = i == partners.length - 1;
        joiner.put(rewritten(pieces.get(place), now.get(i), isLast), place);
      }
    }
    joiner.putEmptyPiecesUpTo(pieces.size());
  }

  private String rewritten(Piece piece, Value now, boolean isLast) {
    Value old = Objects.requireNonNull(piece.value());
    String ended = endsLine(piece.text()) ? piece.text() : piece.text() + lineEnd;
    String text = isLast ? piece.text() : ended;
    if (text.equals(piece.text()) && Changes.isSame(old, now) && spells(old, now)) {
      return text;
    }
    String spliced = spliced(text, piece.firstLine(), now, false);
    spliced = spliced != null ? spliced : spliced(ended, piece.firstLine(), now, false);
    spliced = spliced != null ? spliced : spliced(ended, piece.firstLine(), now, true);
    if (spliced == null) {
      throw new Failure(
              Kind.MALFORMED_DATA,
              input.origin()
                  + ": the document at line "
                  + piece.firstLine()
                  + " cannot take this change and keep its form")
          .with(Note.HELP, "write the result to another file");
    }
    return spliced;
  }

  /** The text with the new value, or null if that would not read back. */
  private @Nullable String spliced(String text, long firstLine, Value now, boolean quotesBlocks) {
    YamlNode root = Objects.requireNonNull(new YamlReader().readTree(text, input, firstLine));
    String spliced = new YamlSplice(new YamlLayout(text, root), lineEnd, quotesBlocks).with(now);
    try {
      Value back = new YamlReader().read(spliced, input, firstLine);
      return back != null && spells(back, now) ? spliced : null;
    } catch (Failure failure) {
      if (failure.kind() != Kind.MALFORMED_DATA) {
        throw failure;
      }
      return null;
    }
  }

  private static boolean spells(Value old, Value now) {
    return YamlTaggedValue.of(old).spells(YamlTaggedValue.of(now));
  }

  /** The first line that is neither blank nor a comment. */
  private static String firstLineOf(String document) {
    return document
        .lines()
        .filter(line -> !line.isBlank() && !line.strip().startsWith("#"))
        .findFirst()
        .orElse("");
  }

  private static boolean endsLine(String text) {
    return text.endsWith("\n") || text.endsWith("\r");
  }

  /** Writes pieces in turn, and adds a document marker between two that were not adjacent. */
  private final class Joiner {
    private final Utf8Output out;

    /** The first old piece that has been neither put nor passed. */
    private int next;

    private int latest = Pairing.NONE;
    private boolean afterDocument;
    private boolean inLine;

    Joiner(Utf8Output out) {
      this.out = out;
    }

    /**
     * Writes the comment-only and empty pieces before {@code place}. The program never saw them, so
     * they stay.
     */
    void putEmptyPiecesUpTo(int place) {
      for (; next < place; next++) {
        Piece piece = pieces.get(next);
        if (piece.value() == null) {
          put(piece.text(), next);
        }
      }
    }

    /** Puts the text of the old piece at {@code place}, or of a new document. */
    void put(String text, int place) {
      boolean isDocument = place == Pairing.NONE || pieces.get(place).isDocument();
      boolean follows = latest != Pairing.NONE && place == latest + 1;
      latest = place;
      out.put(inLine ? lineEnd : "");
      if (afterDocument && isDocument && !follows) {
        String first = firstLineOf(text);
        if (!YamlDocuments.isMarker(first, "---")) {
          out.put((first.startsWith("%") ? "..." : "---") + lineEnd);
        }
      }
      out.put(text);
      afterDocument |= isDocument;
      inLine = !endsLine(text);
    }
  }
}
