package dev.hqlbook.library.io;

import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.sink.RollingEndpoint;
import dev.hqlbook.sink.SinkSettings;
import dev.hqlbook.types.Type;
import dev.hqlbook.types.TypeDef;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The endpoint of the rolling file sink. See {@code book/sink/rolling.md}. */
public final class RollingFiles {
  private static final Type.Named ROLLING = TypeDef.builtIn("Rolling", IoTypes.WRITABLE);

  private static final List<String> OPTIONS =
      List.of(
          "rolling_count?: Int",
          "rolling_interval?: Int",
          "check_interval?: Int",
          "rolling_name_pattern?: String",
          "if_exists?: String",
          "compression?: String",
          "has_header?: Bool",
          "delimiter?: String",
          "rolling_hook?: String",
          "rolling_hook_props?: Data",
          "allow_external_file_access?: Bool",
          "data_template?: String",
          "data_field?: String",
          "fields?: Seq<String>",
          "exclude_fields?: Seq<String>",
          "omit_if_empty?: Bool",
          "send_single?: Bool",
          "batch_size?: Int",
          "linger_interval?: Int",
          "buffer_length?: Int");

  private RollingFiles() {}

  public static Family family() {
    Family family = new Family("The rolling file sink");
    family.type(ROLLING.def());
    family
        .function(
            "rolling(path: $, *, " + String.join(", ", OPTIONS) + "): Rolling",
            "Files for `sink` that roll by count or by time, one series for each filled-in path.",
            RollingFiles::endpoint)
        .over("String", "Path");
    return family;
  }

  private static Value endpoint(Call call) {
    Map<String, Value> given = new HashMap<>();
    given.put("path", Data.of(call.value(0)));
    for (int i = 0; i < OPTIONS.size(); i++) {
      if (call.has(i + 1)) {
        String option = OPTIONS.get(i);
        given.put(option.substring(0, option.indexOf('?')), Data.of(call.value(i + 1)));
      }
    }
    DataRecord arguments = DataRecord.of(given);
    // Lines is the most permissive format, so this rejects early what no format accepts.
    SinkSettings.ofProgram(arguments, Formats.JSON_LINES);
    return new RollingEndpoint(arguments);
  }
}
