package dev.hqlbook.format.parquet;

import dev.hqlbook.format.bytes.DataLimit;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.SeekableInputStream;

/**
 * Gives distinct names to the fields of a group that share one, as those of DuckDB's tuples do. The
 * library finds a column by its path of names, so it is given a second footer with the new names.
 * See {@code book/io/formats-parquet.md}.
 */
final class DistinctFieldNames {
  /** A file ends with its footer's length and these four bytes, {@code PAR1}. */
  private static final int MAGIC = 0x31524150;

  private static final int TAIL_BYTES = 8;

  private record Field(SchemaElement element, List<Field> children) {}

  private DistinctFieldNames() {}

  /** Leaves a file alone if its names are distinct, or if it does not end in a plain footer. */
  static void makeDistinct(ParquetInput file) throws IOException {
    SeekableInputStream in = file.newStream();
    long end = file.getLength() - TAIL_BYTES;
    if (end < 0) {
      return;
    }
    in.seek(end);
    ByteBuffer tail = ByteBuffer.wrap(in.readNBytes(TAIL_BYTES)).order(ByteOrder.LITTLE_ENDIAN);
    int length = tail.getInt();
    if (tail.getInt() != MAGIC || length < 0 || length > end) {
      return;
    }
    in.seek(end - length);
    FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(in.readNBytes(length)));
    Field root = field(footer.getSchema().iterator(), 0);
    if (!rename(root.children)) {
      return;
    }
    List<List<String>> paths = new ArrayList<>();
    gatherPaths(root, List.of(), paths);
    for (RowGroup group : footer.getRow_groups()) {
      for (int i = 0; i < paths.size(); i++) {
        group.getColumns().get(i).getMeta_data().setPath_in_schema(paths.get(i));
      }
    }
    ByteArrayOutputStream second = new ByteArrayOutputStream();
    Util.writeFileMetaData(footer, second);
    second.write(tail.putInt(0, second.size()).array());
    file.extend(second.toByteArray());
  }

  /** Builds the field tree, which is stored depth first. */
  private static Field field(Iterator<SchemaElement> elements, int depth) {
    // The time that the library takes to set up a reader grows with a high power of the depth.
    DataLimit.COLUMN_DEPTH.check(depth);
    Field field = new Field(elements.next(), new ArrayList<>());
    for (int i = 0; i < field.element.getNum_children(); i++) {
      field.children.add(field(elements, depth + 1));
    }
    return field;
  }

  /** Names the fields as a CSV header's are named, at every depth, and says if any changed. */
  private static boolean rename(List<Field> fields) {
    List<String> names = fields.stream().map(field -> field.element.getName()).toList();
    Set<String> taken = new HashSet<>(names);
    boolean changed = taken.size() < names.size();
    boolean unnamed = Collections.frequency(names, "") > 1;
    Map<String, Integer> uses = new HashMap<>();
    for (int i = 0; i < fields.size(); i++) {
      String given = names.get(i);
      if ((unnamed && given.isEmpty()) || uses.putIfAbsent(given, 1) != null) {
        String stem = given.isEmpty() ? "cols" + i : given;
        String name = stem;
        while (!taken.add(name)) {
          name = stem + "_" + uses.compute(stem, (key, n) -> n == null ? 2 : n + 1);
        }
        fields.get(i).element.setName(name);
      }
      changed |= rename(fields.get(i).children);
    }
    return changed;
  }

  private static void gatherPaths(Field group, List<String> above, List<List<String>> paths) {
    for (Field field : group.children) {
      List<String> path = new ArrayList<>(above);
      path.add(field.element.getName());
      if (field.element.isSetType()) {
        paths.add(path);
      }
      gatherPaths(field, path, paths);
    }
  }
}
