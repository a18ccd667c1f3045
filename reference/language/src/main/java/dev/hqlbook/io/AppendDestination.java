package dev.hqlbook.io;

import dev.hqlbook.format.DocumentWriter;
import dev.hqlbook.io.fs.SymbolicLinks;
import dev.hqlbook.stream.Flow;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

/**
 * The destination of a write to {@code file(p).end}. Each batch of documents is one write, and one
 * whole member if compressed, so the file is valid between batches and other runs may append too.
 * See {@code book/io/writing.md}.
 */
public final class AppendDestination extends FileDestination implements Closeable {
  private final Path file;

  public AppendDestination(NamedFile endpoint, Path file, WriteRequest writing) {
    super(endpoint, writing);
    this.file = file;
  }

  @Override
  public DocumentWriter open() throws IOException {
    OpenFile opened = begin();
    return piecesFor(opened, outletTo(opened, /* shared= */ true));
  }

  @Override
  public OpenFile reopen() throws IOException {
    return OpenFile.share(writing.io(), endpoint.path());
  }

  /** Appends the whole form, as one more document. Rows join the table that is there. */
  public void whole(Value value) throws IOException {
    // The value is run first, since other runs wait while this one has its turn.
    boolean tabular = writing.format().isDelimited();
    Value given = Some.unwrap(value);
    Value complete = tabular && given instanceof Flow lazy ? new ListValue(lazy.toList()) : given;
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    writing.format().writeWhole(complete, text);
    OpenFile opened = begin();
    SinkOutputStream out = outletTo(opened, /* shared= */ true);
    opened.withAppendLock(
        () -> {
          if (tabular && opened.size() > 0) {
            appendRows(complete, piecesFor(opened, out));
          } else {
            String separator = opened.size() > 0 ? writing.format().documentSeparator() : "";
            ByteArrayOutputStream document =
                new ByteArrayOutputStream(text.size() + separator.length());
            document.write(separator.getBytes(StandardCharsets.UTF_8));
            text.writeTo(document);
            document.writeTo(out);
          }
        });
  }

  private static void appendRows(Value value, DocumentWriter table) throws IOException {
    for (Value row : value instanceof Elements all ? all.toList() : List.of(value)) {
      table.write(row);
    }
    table.finish();
  }

  private OpenFile begin() throws IOException {
    FileAccessLog ledger = writing.io().ledger();
    if (!SymbolicLinks.isSpecial(file)) {
      if (ledger.feedsInput(file)) {
        throw endpoint.refusal("standard input is this file, so appending to it would never end");
      }
      ledger.append(file, endpoint.path());
    }
    return reopen();
  }

  private DocumentWriter piecesFor(OpenFile opened, SinkOutputStream out) throws IOException {
    DocumentWriter pieces =
        opened.size() == 0 ? writing.format().writer(out) : piecesAfter(opened, out);
    if (writing.format().hasHeader() && pieces.header().length == 0) {
      out.expectHeader();
    }
    return writingWith(pieces);
  }
}
