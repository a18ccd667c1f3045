package dev.hqlbook.format.parquet;

import dev.hqlbook.format.FormatInput;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.IntStream;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** The row groups and the columns that a read needs of a Parquet file. */
final class RowGroups {
  // A plan holds the results of a few parts at once, so a larger group is no part.
  private static final long MOST_PART_VALUES = 1 << 21;
  private static final long MOST_PART_BYTES = 32L << 20;

  private final ParquetFileReader file;
  private final FileMetaData about;
  private final StructColumn schema;
  private final MessageType columns;

  /** The positions in the file of the groups to read. */
  private final int[] needed;

  /** They are used again, so that the rows of many groups share their keys. */
  private final Deque<Assembler> idle = new ConcurrentLinkedDeque<>();

  RowGroups(ParquetFileReader file, FormatInput input) {
    this.file = file;
    about = file.getFileMetaData();
    schema = StructColumn.ofFile(about);
    columns = project(about.getSchema(), input.onlyKeys());
    file.setRequestedSchema(columns);
    List<BlockMetaData> all = file.getRowGroups();
    needed =
        IntStream.range(0, all.size())
            .filter(i -> all.get(i).getRowCount() > 0)
            .filter(i -> !ColumnRanges.rulesOut(all.get(i), input.bounds()))
            .toArray();
  }

  private static MessageType project(MessageType all, @Nullable Set<String> keys) {
    if (keys == null) {
      return all;
    }
    List<Type> kept = new ArrayList<>(all.getFields());
    kept.removeIf(field -> !keys.contains(field.getName()));
    return new MessageType(all.getName(), kept);
  }

  int count() {
    return needed.length;
  }

  /** Whether what is needed of a group is small enough to be one part of a plan. */
  boolean isSmall(int index) {
    BlockMetaData group = file.getRowGroups().get(needed[index]);
    long values = 0;
    long bytes = 0;
    for (ColumnChunkMetaData chunk : group.getColumns()) {
      if (columns.containsField(chunk.getPath().toArray()[0])) {
        values += chunk.getValueCount();
        bytes += chunk.getTotalUncompressedSize();
      }
    }
    return Math.max(values, group.getRowCount()) <= MOST_PART_VALUES && bytes <= MOST_PART_BYTES;
  }

  /** Reads a group's pages, still compressed. */
  PageReadStore fetch(int index) throws IOException {
    return file.readRowGroup(needed[index]);
  }

  /** The rows in some pages. Any thread may ask for them, and it touches no file. */
  Cursor rows(PageReadStore pages) {
    Assembler assembler = Objects.requireNonNullElseGet(idle.poll(), Assembler::new);
    RecordReader<Value> reader =
        new ColumnIOFactory(about.getCreatedBy())
            .getColumnIO(columns, about.getSchema())
            .getRecordReader(pages, assembler);
    return new Cursor() {
      private long left = pages.getRowCount();

      @Override
      public @Nullable Value next() {
        if (left == 0) {
          idle.push(assembler);
        }
        return left-- > 0 ? reader.read() : null;
      }
    };
  }

  private final class Assembler extends RecordMaterializer<Value> {
    private Value row = Empty.NULL;
    private final GroupConverter root =
        GroupConverters.record(columns, schema, value -> row = value);

    @Override
    public Value getCurrentRecord() {
      return row;
    }

    @Override
    public GroupConverter getRootConverter() {
      return root;
    }
  }
}
