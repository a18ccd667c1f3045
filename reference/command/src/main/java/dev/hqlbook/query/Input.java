package dev.hqlbook.query;

import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.syntax.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a query reads.
 *
 * @param paths the files in order, of which {@link #STDIN} is standard input
 * @param from the format of them all, or null to go by each extension
 */
public record Input(
    List<String> paths,
    @Nullable FormatChoice from,
    @Nullable String encoding,
    @Nullable String nameKey,
    boolean follows) {
  public static final String STDIN = "-";

  /** The same for one of the files. */
  public Input only(String path) {
    return new Input(List.of(path), from, encoding, nameKey, follows);
  }

  /** The format of a file, which is JSON if nothing says otherwise. */
  public FormatChoice formatOf(String path) {
    return from != null
        ? from
        : FormatChoice.of(Objects.requireNonNullElse(Formats.ofPath(path), Formats.JSON));
  }

  /** Whether some input is read as JSON only because nothing names its format. */
  boolean assumesJson() {
    return from == null && paths.stream().anyMatch(path -> Formats.ofPath(path) == null);
  }

  /** The documents, as a lazy Seq or, if they are followed, a Stream. */
  Expr documents() {
    List<Expr> reads = new ArrayList<>();
    for (int start = 0, end = 1; end <= paths.size(); end++) {
      if (end == paths.size() || !isReadAlike(paths.get(start), paths.get(end))) {
        reads.add(read(paths.subList(start, end)));
        start = end;
      }
    }
    Expr stream = joined(reads);
    return follows ? stream : Syntax.pipe(stream, Syntax.name("finite"));
  }

  /** The reads in turn. They are joined by halves, so that thousands do not nest deeply. */
  private static Expr joined(List<Expr> reads) {
    int half = reads.size() / 2;
    return half == 0
        ? reads.get(0)
        : Syntax.call(
            "concat", joined(reads.subList(0, half)), joined(reads.subList(half, reads.size())));
  }

  private boolean isReadAlike(String one, String other) {
    return !one.equals(STDIN)
        && !other.equals(STDIN)
        && formatOf(one).format().equals(formatOf(other).format());
  }

  private Expr read(List<String> alike) {
    FormatChoice choice = formatOf(alike.get(0));
    // What is followed has no last document, so it cannot be known to have only one.
    Expr format = follows ? choice.plain() : choice.givingMembers();
    // A table takes its columns from its first row, so that must have them all.
    if (choice.format().isDelimited()) {
      format = choice.padded();
    }
    boolean whole = choice.format().isOneDocument() && !follows;
    return Syntax.call(whole ? "source" : "tap", endpoint(alike), format);
  }

  private Expr endpoint(List<String> alike) {
    String first = alike.get(0);
    if (first.equals(STDIN)) {
      return Syntax.name("stdin");
    } else if (alike.size() == 1 && nameKey == null) {
      return follows ? Syntax.call("follow", file(first)) : file(first);
    }
    List<Expr> files = new ArrayList<>();
    for (String path : alike) {
      files.add(file(path));
    }
    return Syntax.with(Syntax.call("files", Syntax.list(files)), "name_key", nameKey);
  }

  private Expr file(String path) {
    return Syntax.with(Syntax.call("file", Syntax.string(path)), "encoding", encoding);
  }
}
