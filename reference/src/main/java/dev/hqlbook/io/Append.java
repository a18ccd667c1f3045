package dev.hqlbook.io;

import dev.hqlbook.format.Compression;
import dev.hqlbook.format.Csv;
import dev.hqlbook.format.Formats;
import dev.hqlbook.format.PieceWriter;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Some;
import dev.hqlbook.value.Value;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a write to {@code file(p).end} goes. Each batch of documents is one write, and when
 * compressed one whole member, so the file is valid between any two and others may append too.
 */
final class Append implements PieceSink.Destination, Closeable {
  private final NamedFile endpoint;
  private final Path file;
  private final Writing writing;
  private @Nullable OutputStream raw;
  private boolean hadContent;

  Append(NamedFile endpoint, Path file, Writing writing) {
    this.endpoint = endpoint;
    this.file = file;
    this.writing = writing;
  }

  @Override
  public PieceWriter open() throws IOException {
    OutputStream batches = batches();
    if (!hadContent) {
      return writing.format().pieces(batches);
    }
    try (InputStream existing = Files.newInputStream(file)) {
      return writing.format().piecesAfter(endpoint.input(existing), batches);
    } catch (UncheckedIOException e) {
      throw OsErrors.failure(endpoint.path(), e);
    }
  }

  /** Appends the whole form, as one more document. Rows join the table that is there. */
  void whole(Value value) throws IOException {
    if (writing.format() instanceof Csv && hasContent()) {
      PieceWriter rows = open();
      for (Value row : Some.unwrap(value) instanceof Elements all ? all.toList() : List.of(value)) {
        rows.write(row);
      }
      rows.finish();
      return;
    }
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    if (writing.format().equals(Formats.YAML) && hasContent()) {
      text.write("---\n".getBytes(StandardCharsets.UTF_8));
    }
    writing.format().writeWhole(value, text);
    text.writeTo(batches());
  }

  @Override
  public void close() throws IOException {
    if (raw != null) {
      raw.close();
    }
  }

  private boolean hasContent() throws IOException {
    return !Links.isSpecial(file) && Files.exists(file) && Files.size(file) > 0;
  }

  private OutputStream batches() throws IOException {
    Io io = writing.io();
    if (Links.isSpecial(file)) {
      raw = Overwrite.openSpecial(io, file);
      return new Batches(raw, false);
    }
    if (io.ledger().feedsInput(file)) {
      throw endpoint.refusal("standard input is this file, so appending to it would never end");
    }
    io.ledger().append(file, endpoint.path());
    hadContent = hasContent();
    boolean unfinished = hadContent && lastByte() != '\n';
    raw =
        new WholeWrites(
            io.host().write(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND));
    return new Batches(raw, unfinished);
  }

  /** A compressed file is unpacked to its end, which also refuses one that is cut short. */
  private int lastByte() throws IOException {
    Compression method = endpoint.compression();
    try (FileChannel channel = FileChannel.open(file)) {
      channel.position(method == Compression.NONE ? Math.max(0, channel.size() - 1) : 0);
      InputStream text = method.decompress(endpoint.path(), Channels.newInputStream(channel));
      byte[] block = new byte[1 << 13];
      int last = '\n';
      for (int count = text.read(block); count > 0; count = text.read(block)) {
        last = block[count - 1];
      }
      return last;
    }
  }

  private final class Batches extends OutputStream {
    private final OutputStream out;
    private boolean unfinished;

    Batches(OutputStream out, boolean unfinished) {
      this.out = out;
      this.unfinished = unfinished;
    }

    @Override
    public void write(int unit) throws IOException {
      write(new byte[] {(byte) unit}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      if (length == 0) {
        return;
      }
      ByteArrayOutputStream batch = new ByteArrayOutputStream(length + 1);
      try (OutputStream encoder = endpoint.encoder(batch)) {
        if (unfinished) {
          encoder.write('\n');
        }
        encoder.write(bytes, offset, length);
      }
      batch.writeTo(out);
      unfinished = false;
    }
  }
}
