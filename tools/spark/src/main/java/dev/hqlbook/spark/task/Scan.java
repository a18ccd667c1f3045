package dev.hqlbook.spark.task;

import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.data.HeaderNames;
import dev.hqlbook.io.ReadRequest;
import dev.hqlbook.io.fs.OsErrors;
import dev.hqlbook.io.keys.KeyWatch;
import dev.hqlbook.spark.plan.Pipeline;
import dev.hqlbook.spark.wire.GiveUp;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.Value;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.apache.spark.util.CollectionAccumulator;
import org.jspecify.annotations.Nullable;

/**
 * Reads the splits of a task with the codecs that {@code hql} has.
 *
 * @param pipeline the position of the read's pipeline among those of the plan
 * @param seenKeys takes the paths of the keys that the program reads and some document has
 */
public record Scan(int pipeline, CollectionAccumulator<String[]> seenKeys)
    implements Task.Input<List<Split>> {
  /** A worker lacks a file that the driver has, which reading it on the driver would only hide. */
  public static final class Unshared extends RuntimeException {
    Unshared(Split split) {
      super(
          split.name() + ": a worker has no such file; every machine must see it at the same path",
          null,
          false,
          false);
    }
  }

  @Override
  public Cursor open(Task task, Iterator<List<Split>> records) {
    Pipeline read = task.replica.plan.pipeline().withOthers().get(pipeline);
    ReadRequest asked = Requests.of(task.replica.prepare(read.read()));
    ReadRequest reading =
        new ReadRequest(
            task.replica.newIo(),
            asked.format(),
            null,
            asked.as(),
            asked.rules(),
            asked.place(),
            false,
            true);
    List<Split> splits = new ArrayList<>();
    records.forEachRemaining(splits::addAll);
    return watched(
        task.replica,
        reading,
        new Documents(task.replica, reading, read.keys(), splits.iterator()));
  }

  private Cursor watched(Replica replica, ReadRequest reading, Cursor documents) {
    reading.io().watchKeys(replica.documentKeys);
    KeyWatch watch = reading.io().keyWatch(reading.place());
    if (watch == null) {
      return documents;
    }
    watch.skipSearch();
    List<List<String>> seen = watch.unseen();
    return new Cursor() {
      @Override
      public @Nullable Value next() {
        Value document = documents.next();
        if (document == null) {
          seen.removeAll(watch.unseen());
          seen.forEach(path -> seenKeys.add(path.toArray(new String[0])));
        }
        return document;
      }

      @Override
      public void close() {
        documents.close();
      }
    };
  }

  private static final class Documents implements Cursor {
    private final Replica replica;
    private final ReadRequest reading;
    private final @Nullable Set<String> keys;
    private final Iterator<Split> splits;
    private @Nullable FileChannel channel;
    private Cursor current = Cursor.EMPTY;

    Documents(
        Replica replica, ReadRequest reading, @Nullable Set<String> keys, Iterator<Split> splits) {
      this.replica = replica;
      this.reading = reading;
      this.keys = keys;
      this.splits = splits;
    }

    @Override
    public @Nullable Value next() {
      Value document = current.next();
      while (document == null && splits.hasNext()) {
        close();
        Split split = splits.next();
        try {
          current = open(split);
        } catch (NoSuchFileException e) {
          throw new Unshared(split);
        } catch (IOException e) {
          throw OsErrors.failure(split.name(), e);
        }
        document = current.next();
      }
      return document;
    }

    private Cursor open(Split split) throws IOException {
      Path path = replica.locate(split.file());
      FileChannel file = FileChannel.open(path);
      channel = file;
      FormatInput whole = split.input(new FileRange(file, 0, split.size())).ofFile(path);
      if (split.isWhole()) {
        return decode(whole);
      } else if (reading.format().isBinary()) {
        return decode(
            whole.within(
                split.start(), split.end() == split.size() ? Long.MAX_VALUE : split.end()));
      }
      TextCuts cuts = new TextCuts(file, split.size(), reading.format());
      TextCuts.Opening opening = cuts.opening();
      if (opening == null) {
        return split.start() == 0 ? decode(whole) : Cursor.EMPTY;
      }
      long least = opening.bytes().length;
      long start = split.start() == 0 ? 0 : cuts.after(Math.max(least, split.start()));
      long end =
          split.end() == split.size() ? split.size() : cuts.after(Math.max(least, split.end()));
      if (start > end || (start > 0 && start < least)) {
        throw new GiveUp(split.name() + " has no clear start of a row near byte " + split.end());
      }
      InputStream bytes = new FileRange(file, start, end);
      if (start > 0) {
        bytes = new SequenceInputStream(new ByteArrayInputStream(opening.bytes()), bytes);
      } else if (reading.format().isDelimited()) {
        // The checks of a header look further ahead than the first range may reach.
        skip(decode(whole), HeaderNames.WATCHED_ROWS + 1).close();
      }
      return skip(
          decode(split.input(bytes).cutShort(end < split.size())),
          start == 0 ? 0 : opening.documents());
    }

    private Cursor decode(FormatInput input) {
      return reading.decode(input.origin(), () -> input.only(keys), () -> {});
    }

    private static Cursor skip(Cursor documents, int count) {
      for (int i = 0; i < count; i++) {
        documents.next();
      }
      return documents;
    }

    @Override
    public void close() {
      current.close();
      try {
        if (channel != null) {
          channel.close();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
