package dev.hqlbook.io;

import dev.hqlbook.format.DocumentWriter;
import dev.hqlbook.format.rewrite.Rewriter;
import dev.hqlbook.host.FileOutput;
import dev.hqlbook.io.fs.SymbolicLinks;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The destination of {@code sink(file(p))}: the truncated file, or its atomic replacement. See
 * {@code book/io/writing.md}.
 */
final class OverwriteDestination extends FileDestination {
  private final Path file;
  private @Nullable OpenFile opened;
  private Rewriter.@Nullable Pieces rewriting;

  /** The temporary file, until it is renamed into place. */
  private @Nullable AtomicReplacement replacement;

  OverwriteDestination(NamedFile endpoint, Path file, WriteRequest writing) {
    super(endpoint, writing);
    this.file = file;
  }

  @Override
  public DocumentWriter open() throws IOException {
    if (opened != null) {
      // A binary file has left the path, and has been ended.
      endOutlet(/* durable= */ false);
      opened = reopen();
      if (opened.size() > 0) {
        opened.close();
        throw endpoint.refusal("another program has meanwhile put a file in its place");
      }
      return writingWith(writing.format().writer(outletTo(opened, /* shared= */ false)));
    }
    // First, since a file that is still being read must be refused before its old text is parsed.
    ReplaceStrategy strategy = strategy();
    Rewrite rewrite = Rewrite.of(endpoint, file, writing);
    if (rewrite != null) {
      endpoint = rewrite.endpoint();
    }
    opened = replace(writing.io(), strategy == ReplaceStrategy.IN_PLACE && rewrite == null);
    SinkOutputStream out = outletTo(opened, /* shared= */ false);
    rewriting = rewrite == null ? null : rewrite.rewriter().pieces(out);
    return writingWith(rewriting != null ? rewriting : writing.format().writer(out));
  }

  private ReplaceStrategy strategy() {
    ReplaceStrategy.Writer writer =
        writing.finite() ? ReplaceStrategy.Writer.FINITE_SINK : ReplaceStrategy.Writer.LIVE_SINK;
    return SymbolicLinks.isSpecial(file)
        ? ReplaceStrategy.IN_PLACE
        : ReplaceStrategy.decide(writing.io().ledger(), file, endpoint.path(), writer);
  }

  @Override
  public OpenFile reopen() throws IOException {
    if (replacement != null) {
      throw new NoSuchFileException(endpoint.path());
    }
    return OpenFile.own(writing.io(), endpoint.path());
  }

  /** Renames a Stream's replacement into place at its first wait, since it may never end. */
  @Override
  public void idle() throws IOException {
    if (!writing.finite() && !endpoint.atomic() && replacement != null && opened != null) {
      if (rewriting != null) {
        rewriting.release();
        rewriting.flush();
      }
      opened.sync();
      replacement.rename();
      replacement = null;
      opened.movedTo(writing.io().locate(endpoint.path()), file);
    }
  }

  @Override
  public void commit() throws IOException {
    if (replacement != null) {
      if (!endOutlet(/* durable= */ true)) {
        throw endpoint.refusal("its new content could not be written whole");
      }
      replacement.rename();
    }
  }

  @Override
  public void close() throws IOException {
    try {
      super.close();
    } finally {
      if (replacement != null) {
        replacement.close();
      }
    }
  }

  private OpenFile replace(Io io, boolean inPlace) throws IOException {
    String name = endpoint.path();
    if (SymbolicLinks.isSpecial(file)) {
      return OpenFile.own(io, name);
    }
    if (inPlace && !endpoint.atomic()) {
      return OpenFile.overwrite(io, name);
    }
    AtomicReplacement beside = new AtomicReplacement(io, file, name);
    replacement = beside;
    FileOutput out = beside.open();
    out.claim(/* alone= */ true);
    return new OpenFile(io.host(), beside.temporary(), beside.temporary(), name, out);
  }
}
