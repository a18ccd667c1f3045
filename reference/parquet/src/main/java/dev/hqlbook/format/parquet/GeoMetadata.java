package dev.hqlbook.format.parquet;

import java.util.List;
import java.util.Map;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.jspecify.annotations.Nullable;

/**
 * GeoParquet's entry in a footer, which alone says that some binary columns hold geometry, and in
 * which coordinates.
 *
 * @param columns the file's binary columns, among which are those that it names
 */
record GeoMetadata(String json, List<String> columns) {
  private static final String KEY = "geo";

  static @Nullable GeoMetadata of(FileMetaData about, StructColumn schema) {
    String json = about.getKeyValueMetaData().get(KEY);
    return json == null ? null : new GeoMetadata(json, schema.binaryFields());
  }

  /** The entry for a new file, if its rows' files all have the same one and it still applies. */
  static Map<String, String> entriesFor(StructColumn written, List<Column> sources) {
    List<@Nullable GeoMetadata> all =
        sources.stream()
            .map(source -> source instanceof StructColumn struct ? struct.geo() : null)
            .distinct()
            .toList();
    GeoMetadata only = all.size() == 1 ? all.get(0) : null;
    return only != null && written.binaryFields().containsAll(only.columns)
        ? Map.of(KEY, only.json)
        : Map.of();
  }
}
