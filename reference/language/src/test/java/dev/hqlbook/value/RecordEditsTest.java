package dev.hqlbook.value;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Records that share their keys, and remember their edits, behave as plain sorted maps. */
class RecordEditsTest {
  @Test
  void editsOfAnyEarlierRecordAgreeWithATreeMap() {
    Random random = new Random(1);
    List<Mapping> records = new ArrayList<>(List.of(DataRecord.EMPTY));
    List<TreeMap<String, Value>> models = new ArrayList<>(List.of(new TreeMap<>()));
    for (int step = 0; step < 5_000; step++) {
      int from = Math.max(0, records.size() - 1 - random.nextInt(4));
      Mapping record = records.get(from);
      TreeMap<String, Value> model = new TreeMap<>(models.get(from));
      String key = "k" + random.nextInt(12);
      Value value = new IntValue(step);
      switch (random.nextInt(3)) {
        case 0 -> {
          record = record.without(new StringValue(key));
          model.remove(key);
        }
        case 1 -> {
          record = record.with(new StringValue(key), value);
          model.put(key, value);
        }
        default -> {
          Map<String, Value> other = Map.of(key, value, "a", value);
          record = MapValue.merge(record, DataRecord.of(other));
          model.putAll(other);
        }
      }
      records.add(record);
      models.add(model);
    }
    for (int i = 0; i < records.size(); i++) {
      List<Map.Entry<String, Value>> entries = new ArrayList<>();
      records.get(i).forEach((key, value) -> entries.add(Map.entry(Printer.bare(key), value)));
      assertEquals(List.copyOf(models.get(i).entrySet()), entries, "step " + i);
    }
  }
}
