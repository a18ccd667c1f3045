package dev.hqlbook.io;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;

import dev.hqlbook.format.Compression;
import dev.hqlbook.format.PieceWriter;
import dev.hqlbook.format.Rewriter;
import dev.hqlbook.host.FileOutput;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where {@code sink(file(p))} writes: the file itself, emptied first. */
final class Overwrite implements PieceSink.Destination {
  private final NamedFile endpoint;
  private final Path file;
  private final Writing writing;
  private @Nullable Closeable raw;
  private @Nullable OutputStream encoder;
  private Rewriter.@Nullable Pieces rewriting;

  Overwrite(NamedFile endpoint, Path file, Writing writing) {
    this.endpoint = endpoint;
    this.file = file;
    this.writing = writing;
  }

  /** A pipe or device has nothing to replace, and a redirected descriptor must not be emptied. */
  static OutputStream openSpecial(Io io, Path file) throws IOException {
    // Opening a named pipe waits for its reader.
    io.waiting().flush();
    return io.host().write(file, APPEND);
  }

  @Override
  public PieceWriter open() throws IOException {
    Rewrite rewrite = Rewrite.of(endpoint, file, writing);
    NamedFile encoded = rewrite == null ? endpoint : rewrite.endpoint();
    encoder = encoded.encoder(openRaw(writing.io(), rewrite != null));
    rewriting = rewrite == null ? null : rewrite.rewriter().pieces(encoder);
    return rewriting != null ? rewriting : writing.format().pieces(encoder);
  }

  /** A Stream that waits may never end, so the old file cannot be kept until then. */
  @Override
  public void idle() throws IOException {
    if (!writing.finite() && raw instanceof Replacement replacement) {
      if (rewriting != null) {
        rewriting.release();
        rewriting.flush();
      }
      replacement.publish();
    }
  }

  @Override
  public void commit() throws IOException {
    closeEncoder();
    if (raw instanceof Replacement replacement) {
      replacement.commit();
    }
  }

  @Override
  public void close() throws IOException {
    try {
      closeEncoder();
    } finally {
      if (raw != null) {
        raw.close();
      }
    }
  }

  private OutputStream openRaw(Io io, boolean rewrites) throws IOException {
    if (Links.isSpecial(file)) {
      return keep(openSpecial(io, file));
    }
    io.ledger().requireTruncatable(file, endpoint.path());
    boolean listed = io.ledger().mayYetRead(file) && Files.exists(file);
    if (listed && !writing.finite()) {
      throw endpoint.refusal(
          "this evaluation is reading such files from that folder, so `sink` might destroy its own"
              + " input; write to another folder, or put `finite` before it");
    }
    // A file rewritten from its own content must survive a failure half way.
    FileOutput out;
    if (listed || rewrites || io.ledger().wasRead(file) || io.ledger().wasEverTapped(file)) {
      out = keep(new Replacement(io, file, endpoint.path())).open();
    } else {
      out = keep(io.host().write(file, CREATE, TRUNCATE_EXISTING));
      io.ledger().replace(file, endpoint.path());
    }
    return endpoint.compression() == Compression.NONE ? new WholeWrites(out) : out;
  }

  private <T extends Closeable> T keep(T opened) {
    raw = opened;
    return opened;
  }

  private void closeEncoder() throws IOException {
    OutputStream open = encoder;
    encoder = null;
    if (open != null) {
      open.close();
    }
  }
}
