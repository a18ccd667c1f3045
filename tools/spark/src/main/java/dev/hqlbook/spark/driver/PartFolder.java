package dev.hqlbook.spark.driver;

import dev.hqlbook.host.Host;
import dev.hqlbook.io.Io;
import dev.hqlbook.io.NamedFile;
import dev.hqlbook.io.Sink;
import dev.hqlbook.io.Writable;
import dev.hqlbook.io.WriteRequest;
import dev.hqlbook.io.fs.OsErrors;
import dev.hqlbook.io.fs.PathValue;
import dev.hqlbook.spark.task.Endings;
import dev.hqlbook.spark.task.PartFile;
import dev.hqlbook.spark.task.PartFileFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/**
 * What {@code file(…)} means to a sink under {@code --parts}: a new folder of part files, which is
 * whole once it has {@code _SUCCESS}. See {@code book/cli/spark.md}.
 */
record PartFolder(NamedFile file) implements Writable {
  @Override
  public String show() {
    return file.show();
  }

  /** The folder, where nothing may be yet. */
  Path claim(Io io) {
    Path folder = io.locate(file.path());
    if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
      throw file.refusal("it exists already, and `--parts` replaces nothing");
    }
    return folder;
  }

  /** Makes the folder for tasks to write in, so that no other run can take it meanwhile. */
  Path create(Io io) {
    Path folder = claim(io);
    try {
      Files.createDirectories(folder.resolveSibling(""));
      return Files.createDirectory(folder);
    } catch (IOException e) {
      throw OsErrors.failure(file.path(), e);
    }
  }

  /** Has the tasks write. Call it within {@link Cluster#run}. */
  void write(Rows<?> rows, Path folder, Configuration hadoop) {
    JavaRDD<byte[]> bytes =
        rows.into(Endings.toPartFile(file.path(), file.compression(), file.encoding().name()));
    Configuration settings = new Configuration(hadoop);
    settings.set(PartFileFormat.EXTENSIONS, extensions());
    // With the second algorithm, each task would publish its file before the others had succeeded.
    settings.setInt("mapreduce.fileoutputcommitter.algorithm.version", 1);
    bytes
        .mapToPair(some -> new Tuple2<>(NullWritable.get(), some))
        .saveAsNewAPIHadoopFile(
            located(folder).toString(),
            NullWritable.class,
            byte[].class,
            PartFileFormat.class,
            settings);
  }

  /**
   * Removes the folder of a job that failed or was stopped. Spark aborts a job without waiting for
   * its other tasks, which may then make their attempts' folders again.
   */
  static void discard(Path folder, Cluster cluster) {
    cluster.awaitTasks();
    try {
      org.apache.hadoop.fs.Path attempts =
          located(folder.resolve(FileOutputCommitter.PENDING_DIR_NAME));
      attempts.getFileSystem(cluster.hadoop()).delete(attempts, true);
      Files.deleteIfExists(folder);
    } catch (IOException notEmpty) {
      // Without _SUCCESS it passes for no result.
    }
  }

  private static org.apache.hadoop.fs.Path located(Path path) {
    return new org.apache.hadoop.fs.Path(path.toUri());
  }

  /** The driver writes one part, into a hidden folder that it renames at the end. */
  @Override
  public Sink open(WriteRequest writing) {
    Path folder = claim(writing.io());
    Path hidden = folder.resolveSibling("." + folder.getFileName() + "." + UUID.randomUUID());
    Path part = hidden.resolve(PartFileFormat.nameOf(0, extensions()));
    Path marker = hidden.resolve("_SUCCESS");
    Host host = writing.io().host();
    PartFile.Bytes bytes =
        new PartFile.Bytes() {
          @Override
          public OutputStream open() throws IOException {
            Files.createDirectories(hidden);
            return host.write(part, StandardOpenOption.CREATE_NEW);
          }

          @Override
          public void publish() throws IOException {
            host.write(marker, StandardOpenOption.CREATE_NEW).close();
            Files.move(hidden, folder);
          }

          @Override
          public void release() throws IOException {
            for (Path left : List.of(part, marker, hidden)) {
              Files.deleteIfExists(left);
            }
          }
        };
    return new PartFile(file, bytes).open(writing);
  }

  private String extensions() {
    String name = new PathValue(file.path()).name();
    int dot = name.indexOf('.', 1);
    return dot < 0 ? "" : name.substring(dot);
  }
}
