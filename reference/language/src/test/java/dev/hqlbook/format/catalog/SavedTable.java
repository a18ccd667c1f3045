package dev.hqlbook.format.catalog;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** A seeded table, and its text as some other program might have saved it. */
public final class SavedTable {
  private static final List<String> CELLS =
      List.of(
          "",
          "rope",
          "007",
          "4,50",
          "1.5",
          "TRUE",
          "a;b",
          "a|b",
          "two words",
          "6\" pin",
          "\"Best\" buy",
          "up\ndown",
          "Tromsø 🙂",
          " padded ");

  public final String delimiter;
  public final String lineEnd;
  public final List<String> names = new ArrayList<>();
  public final List<Map<String, String>> rows = new ArrayList<>();

  /** The header and each row, without line ends. */
  public final List<String> lines = new ArrayList<>();

  private final Samples samples;
  private final int quoteOneIn;
  private final boolean spaced;

  /** The first column numbers the rows. */
  public SavedTable(Samples samples, int mostRows) {
    this.samples = samples;
    delimiter = samples.pick(List.of(",", ";", "\t", "|"));
    lineEnd = samples.pick(List.of("\n", "\r\n", "\r"));
    quoteOneIn = samples.pick(List.of(1, 3, 1000));
    spaced = !delimiter.equals("\t") && samples.random.nextInt(4) == 0;
    names.addAll(List.of("no", "Item name", "é", "beam").subList(0, 3 + samples.random.nextInt(2)));
    String padding = spaced ? "" : delimiter.repeat(samples.random.nextInt(4) / 2);
    lines.add(spelt(names) + padding);
    for (int count = 2 + samples.random.nextInt(mostRows); rows.size() < count; ) {
      Map<String, String> row = new LinkedHashMap<>();
      names.forEach(name -> row.put(name, samples.pick(CELLS)));
      row.put("no", "0" + rows.size());
      rows.add(row);
      lines.add(spelt(List.copyOf(row.values())) + padding);
    }
  }

  /** The lines, with blank ones among them, and perhaps no final line end. */
  public String text() {
    StringBuilder text = new StringBuilder();
    for (String line : lines) {
      text.append(line).append(lineEnd);
      if (samples.random.nextInt(6) == 0) {
        text.append(delimiter.repeat(samples.random.nextInt(3))).append(lineEnd);
      }
    }
    return text.substring(0, text.length() - (samples.random.nextBoolean() ? lineEnd.length() : 0));
  }

  private String spelt(List<String> cells) {
    StringJoiner line = new StringJoiner(spaced ? delimiter + " " : delimiter);
    for (String cell : cells) {
      boolean needed =
          cell.contains(delimiter)
              || cell.contains("\n")
              || (cell.startsWith("\"") && !delimiter.equals("\t"));
      boolean quoted = needed || samples.random.nextInt(quoteOneIn) == 0;
      line.add(quoted ? '"' + cell.replace("\"", "\"\"") + '"' : cell);
    }
    return line.toString();
  }
}
