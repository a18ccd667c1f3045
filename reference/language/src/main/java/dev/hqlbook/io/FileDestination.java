package dev.hqlbook.io;

import dev.hqlbook.format.DocumentWriter;
import dev.hqlbook.format.compression.Compression;
import dev.hqlbook.io.fs.OsErrors;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The base of {@link OverwriteDestination} and {@link AppendDestination}. It owns the {@link
 * SinkOutputStream}, and joins new documents to the text that a file already holds. See {@code
 * book/io/writing.md}.
 */
abstract class FileDestination implements DocumentSink.Destination, SinkOutputStream.Owner {
  final WriteRequest writing;

  /** A rewrite adjusts it to the old file's compression and encoding. */
  NamedFile endpoint;

  private @Nullable SinkOutputStream outlet;
  private @Nullable DocumentWriter writer;

  FileDestination(NamedFile endpoint, WriteRequest writing) {
    this.endpoint = endpoint;
    this.writing = writing;
    writing.format().requireAvailable();
    SinkOutputStream.requireUsable(endpoint.compression(), endpoint.path());
  }

  /** The stream into {@code file}, which closes with this destination. */
  final SinkOutputStream outletTo(OpenFile file, boolean shared) {
    SinkOutputStream.Layout layout =
        new SinkOutputStream.Layout(
            endpoint.compression(),
            endpoint.encoding(),
            "",
            0,
            writing.format().isBinary(),
            shared);
    outlet = new SinkOutputStream(writing, this, layout, file);
    return outlet;
  }

  /** Notes the writer of the pieces, whose header a new file gets. */
  final DocumentWriter writingWith(DocumentWriter pieces) {
    writer = pieces;
    return pieces;
  }

  /** Ends the file, and says whether it is whole and in its place. */
  final boolean endOutlet(boolean durable) throws IOException {
    return outlet != null && outlet.finish(durable);
  }

  @Override
  public final byte[] header() {
    return writing.format().hasHeader() && writer != null ? writer.header() : new byte[0];
  }

  /** Ends an unfinished line, and refuses to put rows under another header than their own. */
  @Override
  public final byte[] joint(OpenFile file) throws IOException {
    endpoint.requireAppendable("appended to");
    byte[] missing = header();
    if (missing.length > 0) {
      byte[] theirs = piecesAfter(file, OutputStream.nullOutputStream()).header();
      if (Arrays.equals(theirs, missing)) {
        missing = new byte[0];
      } else if (theirs.length > 0) {
        throw endpoint.refusal("another program has meanwhile given the file other columns");
      }
    }
    byte[] end = (writer == null ? "\n" : writer.lineEnd()).getBytes(StandardCharsets.UTF_8);
    int last = lastByte(file);
    if (last == '\n' || last == end[end.length - 1] || holdsOnlyMark(file)) {
      return missing;
    }
    byte[] joint = Arrays.copyOf(end, end.length + missing.length);
    System.arraycopy(missing, 0, joint, end.length, missing.length);
    return joint;
  }

  @Override
  public final boolean watch() throws IOException {
    if (outlet != null) {
      outlet.watch();
    }
    return outlet != null && outlet.isDisplaced();
  }

  @Override
  public void close() throws IOException {
    endOutlet(/* durable= */ false);
  }

  /** A writer into {@code out}, of pieces that suit what {@code file} holds. */
  final DocumentWriter piecesAfter(OpenFile file, OutputStream out) throws IOException {
    try {
      return writing.format().appendingWriter(endpoint.input(file.from(0)), out);
    } catch (UncheckedIOException e) {
      throw OsErrors.failure(endpoint.path(), e);
    }
  }

  /** A spreadsheet saves an empty sheet as a byte order mark, which starts no line. */
  private boolean holdsOnlyMark(OpenFile file) throws IOException {
    try (InputStream text = endpoint.compression().decompress(endpoint.path(), file.from(0))) {
      return new String(text.readNBytes(4), endpoint.encoding()).equals("\uFEFF");
    }
  }

  /** A compressed file is unpacked to its end, which also refuses one that is cut short. */
  private int lastByte(OpenFile file) throws IOException {
    Compression method = endpoint.compression();
    long start = method == Compression.NONE ? file.size() - 1 : 0;
    try (InputStream text = method.decompress(endpoint.path(), file.from(start))) {
      byte[] block = new byte[1 << 13];
      int last = '\n';
      for (int count = text.read(block); count > 0; count = text.read(block)) {
        last = block[count - 1];
      }
      return last;
    }
  }
}
