package dev.hqlbook.format;

import dev.hqlbook.value.Cursor;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Opaque;
import dev.hqlbook.value.Value;
import java.io.ByteArrayInputStream;
import java.util.Map;
import java.util.Objects;

/**
 * Stands in a record for the keys that the program never reads. It keeps the document's text, since
 * a diagnostic shows the whole of the element that a step failed on.
 */
final class UnusedKeys implements Opaque {
  /** The key that holds it. No name sorts earlier, so it is first in its record. */
  static final String KEY = "";

  private final byte[] json;

  UnusedKeys(byte[] json) {
    this.json = json;
  }

  /** The record with all the keys that its document had. */
  static DataRecord restored(DataRecord record) {
    return record.size() > 0 && record.value(0) instanceof UnusedKeys unused
        ? unused.around(record)
        : record;
  }

  /** The record's own values win, because a typed read may have converted them. */
  private DataRecord around(DataRecord used) {
    try (Cursor again = Formats.JSON.decode(Input.of("", new ByteArrayInputStream(json)))) {
      Map<String, Value> entries = ((DataRecord) Objects.requireNonNull(again.next())).toMap();
      for (int i = 1; i < used.size(); i++) {
        entries.put(used.keys().name(i), used.value(i));
      }
      return DataRecord.of(entries);
    }
  }

  @Override
  public String show() {
    return "…";
  }
}
