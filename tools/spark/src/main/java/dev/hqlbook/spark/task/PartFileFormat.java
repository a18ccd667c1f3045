package dev.hqlbook.spark.task;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.jspecify.annotations.Nullable;

/**
 * Writes a task's bytes where Hadoop's committer wants them, which publishes one attempt of each.
 */
public final class PartFileFormat extends FileOutputFormat<NullWritable, byte[]> {
  /** The setting that has the extensions of the files, such as {@code .csv.gz}. */
  public static final String EXTENSIONS = "hql.part.extensions";

  /** The name of a part. Names sort as the partitions do, which is how a folder is read. */
  public static String nameOf(int partition, String extensions) {
    return String.format(Locale.ROOT, "part-%07d%s", partition, extensions);
  }

  /** The driver has made the folder, and has refused one that was there. */
  @Override
  public void checkOutputSpecs(JobContext job) throws IOException {
    TokenCache.obtainTokensForNamenodes(
        job.getCredentials(), new Path[] {getOutputPath(job)}, job.getConfiguration());
  }

  @Override
  public RecordWriter<NullWritable, byte[]> getRecordWriter(TaskAttemptContext context)
      throws IOException {
    String name =
        nameOf(
            context.getTaskAttemptID().getTaskID().getId(),
            context.getConfiguration().get(EXTENSIONS, ""));
    Path file = new Path(((PathOutputCommitter) getOutputCommitter(context)).getWorkPath(), name);
    FileSystem system = file.getFileSystem(context.getConfiguration());
    // The checked local file system would put a .crc file beside each part.
    FileSystem plain = system instanceof LocalFileSystem local ? local.getRawFileSystem() : system;
    return new RecordWriter<>() {
      private @Nullable OutputStream out;

      @Override
      public void write(NullWritable key, byte[] bytes) throws IOException {
        if (out == null) {
          out = plain.create(file, true);
        }
        out.write(bytes);
      }

      @Override
      public void close(TaskAttemptContext ended) throws IOException {
        if (out != null) {
          out.close();
        }
      }
    };
  }
}
