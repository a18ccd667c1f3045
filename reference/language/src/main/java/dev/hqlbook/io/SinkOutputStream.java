package dev.hqlbook.io;

import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.format.compression.Compression;
import dev.hqlbook.format.utf8.Encodings;
import dev.hqlbook.io.fs.IoAction;
import dev.hqlbook.io.fs.OsErrors;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The output stream from a sink to its path. It takes batches of whole documents, and checks the
 * path before each. If the file was renamed, removed or truncated, it continues in a new file with
 * its own header. After a failed write it repairs the file, and ignores further writes. See {@code
 * book/sink/rotation.md}.
 */
public final class SinkOutputStream extends OutputStream {
  /** What the outlet needs of the sink that writes to it. */
  public interface Owner {
    /** Opens the file to go on in, now that the last one has left the path. */
    OpenFile reopen() throws IOException;

    /** What a file starts with. The first batch may bring it too. */
    byte[] header();

    /** What must come before the first batch, in a file that has other content. */
    default byte[] joint(OpenFile file) throws IOException {
      return new byte[0];
    }
  }

  /**
   * How the bytes of a file are laid out.
   *
   * @param footer what ends a file
   * @param separator how many bytes, at the start of a batch, only separate it from the previous
   *     batch
   * @param binary whether a file is one piece, which cannot go on in another
   * @param shared whether other runs may append between two batches
   */
  public record Layout(
      Compression compression,
      Charset encoding,
      String footer,
      int separator,
      boolean binary,
      boolean shared) {}

  /** Past this, a longer gzip member or zstd frame saves next to nothing. */
  private static final long MEMBER_BYTES = 1 << 20;

  private final WriteRequest writing;
  private final Owner owner;
  private final Layout layout;

  /** Whether the writer was made for a file with no header, so that its first batch has one. */
  private boolean bringsHeader;

  private @Nullable Target target;
  private boolean begun;
  private boolean displaced;
  private boolean broken;

  public SinkOutputStream(WriteRequest writing, Owner owner, Layout layout, OpenFile file) {
    this.writing = writing;
    this.owner = owner;
    this.layout = layout;
    bringsHeader = file.size() == 0;
    target = new Target(file);
  }

  /** Fails if the compressor cannot be loaded. A sink asks before it touches a file. */
  public static void requireUsable(Compression compression, String name) {
    try {
      compression.compress(OutputStream.nullOutputStream()).close();
    } catch (IOException e) {
      throw OsErrors.failure(name, e);
    }
  }

  /** Says that the first batch starts with the header, although the file is not empty. */
  void expectHeader() {
    bringsHeader = true;
  }

  /** Whether a write has failed. */
  public boolean isBroken() {
    return broken;
  }

  /** Whether a binary file has left the path, so that its writer must end and another begin. */
  public boolean isDisplaced() {
    return displaced;
  }

  @Override
  public void write(int unit) throws IOException {
    write(new byte[] {(byte) unit}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (length > 0) {
      mendingOnFailure(() -> put(bytes, offset, length));
    }
  }

  /** Closes the file if it has left the path. */
  public void watch() throws IOException {
    mendingOnFailure(this::look);
  }

  /** Closes the descriptor. A later write goes on where this one ended. */
  public void release() throws IOException {
    mendingOnFailure(
        () -> {
          look();
          if (target != null) {
            target.packer.endMember();
            target.file.close();
          }
        });
  }

  /**
   * Ends the file with its footer, and closes it.
   *
   * @param durable whether to sync it first
   * @return whether it is whole and still at the path
   */
  public boolean finish(boolean durable) throws IOException {
    watch();
    boolean there = target != null && !displaced;
    mendingOnFailure(() -> leave(/* ends= */ true, durable));
    return there;
  }

  /** Takes nothing more, and leaves the file as valid as the disk allows. */
  public void abort() {
    broken = true;
    Target last = target;
    target = null;
    if (last == null) {
      return;
    }
    try (OpenFile file = last.file) {
      boolean ended = last.packer.repair(layout.footer.getBytes(StandardCharsets.UTF_8));
      if (!ended && (file.size() > 0 || layout.footer.isEmpty())) {
        last.end();
      }
    } catch (IOException second) {
      // The first fault is the one to report.
    }
  }

  private void put(byte[] bytes, int offset, int length) throws IOException {
    look();
    if (target == null && !displaced) {
      target = new Target(owner.reopen());
    }
    Target into = target;
    if (into == null) {
      return;
    }
    if (layout.shared) {
      into.file.withAppendLock(() -> put(into, bytes, offset, length));
    } else {
      put(into, bytes, offset, length);
    }
    begun = true;
  }

  private void put(Target into, byte[] bytes, int offset, int length) throws IOException {
    if (!into.begun && !layout.binary) {
      into.text.write(opening(into.file, bytes, offset, length));
    } else {
      into.text.write(bytes, offset, length);
      // Emptied between the look and the write, it now holds this batch with no header.
      if (!layout.binary && into.file.holdsOneWrite()) {
        into.packer.discard();
        into.file.truncate(0);
        target = new Target(into.file);
        put(target, bytes, offset, length);
      }
    }
    into.begun = true;
  }

  /** Prefixes this run's first batch in a file with the header, or joins it to other content. */
  private byte[] opening(OpenFile file, byte[] bytes, int offset, int length) throws IOException {
    if (!begun && bringsHeader && file.size() == 0) {
      return Arrays.copyOfRange(bytes, offset, offset + length);
    }
    byte[] header = owner.header();
    int end = offset + Math.min(length, header.length);
    boolean headed = Arrays.equals(header, 0, header.length, bytes, offset, end);
    int skipped = begun ? layout.separator : bringsHeader && headed ? header.length : 0;
    ByteArrayOutputStream batch = new ByteArrayOutputStream(header.length + length);
    batch.write(file.size() == 0 ? header : owner.joint(file));
    batch.write(bytes, offset + skipped, length - skipped);
    return batch.toByteArray();
  }

  private void look() throws IOException {
    Target last = target;
    OpenFile.Fate fate = last == null || displaced ? OpenFile.Fate.IN_PLACE : last.file.fate();
    if (last == null || fate == OpenFile.Fate.IN_PLACE) {
      return;
    }
    displaced = layout.binary && last.begun;
    // A rotation may compress the renamed file and remove it, which loses nothing of a whole one.
    boolean whole = !layout.binary && layout.footer.isEmpty() && last.packer.isWhole();
    boolean renamed = fate == OpenFile.Fate.RENAMED && (whole || Files.exists(last.file.path()));
    boolean truncated = fate == OpenFile.Fate.TRUNCATED;
    if (last.begun && !renamed && (!truncated || layout.binary)) {
      String what = truncated ? "truncated" : "removed";
      String message = ": the file was " + what + " while open, with records of this run in it";
      writing.io().report(writing.placed(new Failure(Kind.IO_FAILURE, last.file.name() + message)));
    }
    if (!displaced || !renamed) {
      leave(/* ends= */ renamed && last.begun, /* durable= */ true);
    }
  }

  private void leave(boolean ends, boolean durable) throws IOException {
    Target last = target;
    if (last == null) {
      return;
    }
    if (ends) {
      last.end();
      if (durable) {
        last.file.sync();
      }
    }
    target = null;
    last.packer.discard();
    last.file.close();
  }

  /** Runs a step, and aborts if anything stops it, as half a batch may have been written. */
  private void mendingOnFailure(IoAction step) throws IOException {
    // A writer may try to end its format while the first failure unwinds it.
    if (!broken) {
      try {
        step.run();
      } catch (IOException | RuntimeException | Error e) {
        abort();
        throw e;
      }
    }
  }

  /** The file that is being written, with the state of its encoders. */
  private final class Target {
    final OpenFile file;
    final BatchCompressor packer;
    final OutputStream text;

    /** Whether this run has written to it. */
    boolean begun;

    private boolean ended;

    Target(OpenFile file) {
      this.file = file;
      long most = Math.min(MEMBER_BYTES, writing.io().host().heapBytes() / 512);
      packer = new BatchCompressor(file, layout.compression, layout.shared ? 0 : most);
      boolean utf8 = layout.encoding.equals(StandardCharsets.UTF_8);
      text = utf8 ? packer : Encodings.fromUtf8(packer, layout.encoding);
    }

    /** Writes the footer. An empty compressed file gets an empty member, to be valid. */
    void end() throws IOException {
      boolean empty = file.size() == 0 && layout.compression != Compression.NONE;
      if (!ended && (empty || !layout.footer.isEmpty())) {
        packer.end(layout.footer.getBytes(StandardCharsets.UTF_8));
      }
      packer.endMember();
      ended = true;
    }
  }
}
