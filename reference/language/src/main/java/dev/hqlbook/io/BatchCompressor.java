package dev.hqlbook.io;

import dev.hqlbook.format.compression.Compression;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Compresses batches into one file, as gzip members or zstd frames of a bounded size. It buffers
 * the text of the open member, so that after a failed write the file can still end on a whole
 * member. See {@code book/sink/guarantees.md}.
 */
final class BatchCompressor extends OutputStream {
  private final OpenFile file;
  private final Compression compression;
  private final long memberBytes;
  private final ByteArrayOutputStream packed = new ByteArrayOutputStream(0);

  // The open member: where it starts in the file, and the batches that are in it.
  private @Nullable OutputStream member;
  private long start;
  private final List<byte[]> batches = new ArrayList<>();
  private long held;

  /** A member ends once it holds {@code memberBytes} of text; with 0, after each batch. */
  BatchCompressor(OpenFile file, Compression compression, long memberBytes) {
    this.file = file;
    this.compression = compression;
    this.memberBytes = memberBytes;
  }

  @Override
  public void write(int unit) throws IOException {
    write(new byte[] {(byte) unit}, 0, 1);
  }

  /** Writes a batch, after which all of it can be decompressed. */
  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (compression == Compression.NONE) {
      file.append(bytes, offset, length);
      return;
    }
    member().write(bytes, offset, length);
    held += length;
    if (held >= memberBytes) {
      endMember();
    } else {
      byte[] batch = Arrays.copyOfRange(bytes, offset, offset + length);
      member().flush();
      appendPacked();
      batches.add(batch);
    }
  }

  /** Whether the file needs no more bytes to be valid. */
  boolean isWhole() {
    return member == null;
  }

  /** Writes the file's last bytes, all or none of them. */
  void end(byte[] footer) throws IOException {
    if (compression == Compression.NONE) {
      file.append(footer, 0, footer.length);
    } else {
      member().write(footer);
    }
  }

  void endMember() throws IOException {
    if (member != null) {
      member.close();
      appendPacked();
      discard();
    }
  }

  /** Forgets the open member, and frees its compressor. */
  void discard() throws IOException {
    OutputStream open = member;
    member = null;
    batches.clear();
    held = 0;
    if (open != null) {
      open.close();
    }
    packed.reset();
  }

  /**
   * Replaces the open member by a whole one: as many of its batches as the disk takes, and then the
   * footer, which as a member of its own would need more room.
   *
   * @return whether a member, and so the footer, was written
   */
  boolean repair(byte[] footer) throws IOException {
    List<byte[]> written = List.copyOf(batches);
    discard();
    if (!written.isEmpty()) {
      file.truncate(start);
    }
    for (int count = written.size(); count > 0; count -= 1 + (written.size() - count)) {
      try (OutputStream again = compression.compress(packed)) {
        for (byte[] batch : written.subList(0, count)) {
          again.write(batch);
        }
        again.write(footer);
      }
      try {
        appendPacked();
        return true;
      } catch (IOException noRoom) {
        // Fewer may fit.
      }
    }
    return false;
  }

  private OutputStream member() throws IOException {
    if (member == null) {
      start = file.size();
      member = compression.compress(packed);
    }
    return member;
  }

  private void appendPacked() throws IOException {
    byte[] bytes = packed.toByteArray();
    packed.reset();
    file.append(bytes, 0, bytes.length);
  }
}
