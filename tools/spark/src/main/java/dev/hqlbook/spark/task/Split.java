package dev.hqlbook.spark.task;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.compression.Compression;
import dev.hqlbook.io.FileScan;
import dev.hqlbook.io.NamedFile;
import java.io.InputStream;
import java.io.Serializable;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A range of a file's bytes, for one task. The documents that start in it are the task's.
 *
 * @param name the path as the program wrote it
 * @param size the file's length when the driver looked
 */
@DefaultSerializer(JavaSerializer.class) // Kryo 4 cannot fill a record.
public record Split(
    URI file,
    String name,
    Compression compression,
    String encoding,
    @Nullable String nameKey,
    long size,
    long start,
    long end)
    implements Serializable {

  /**
   * Divides files among tasks, in order: large ones in ranges, and small ones several to a task.
   */
  public static List<List<Split>> of(List<FileScan.Claimed> files, Format format, long bytesEach) {
    List<List<Split>> tasks = new ArrayList<>();
    long room = 0;
    for (FileScan.Claimed file : files) {
      long size = file.size();
      long ranges =
          isDivisible(file.endpoint(), format)
              ? Math.max(1, (size + bytesEach - 1) / bytesEach)
              : 1;
      long each = size / ranges;
      for (long i = 0; i < ranges; i++) {
        long end = i == ranges - 1 ? size : (i + 1) * each;
        if (tasks.isEmpty() || end - i * each > room) {
          tasks.add(new ArrayList<>());
          room = bytesEach;
        }
        room -= end - i * each;
        NamedFile named = file.endpoint();
        tasks
            .get(tasks.size() - 1)
            .add(
                new Split(
                    file.path().toUri(),
                    named.path(),
                    named.compression(),
                    named.encoding().name(),
                    file.nameKey(),
                    size,
                    i * each,
                    end));
      }
    }
    return tasks;
  }

  private static boolean isDivisible(NamedFile file, Format format) {
    return file.compression() == Compression.NONE
        && file.encoding().equals(StandardCharsets.UTF_8)
        && (format.isDelimited()
            || Set.of("Json", "JsonLines", "Lines", "Parquet").contains(format.name()));
  }

  boolean isWhole() {
    return start == 0 && end == size;
  }

  FormatInput input(InputStream bytes) {
    return new NamedFile(name, compression, Charset.forName(encoding), false)
        .input(bytes)
        .naming(nameKey);
  }
}
