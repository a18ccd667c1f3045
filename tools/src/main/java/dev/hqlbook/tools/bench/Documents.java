package dev.hqlbook.tools.bench;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The count and a hash of the documents that a run wrote. It passes over only what tools may fairly
 * differ in: the order of keys, whether a scalar is quoted, null for an empty cell, and digits past
 * the cents, which sums of doubles lose.
 */
final class Documents {
  private final boolean ordered;
  private long count;
  private long hash;

  private Documents(boolean ordered) {
    this.ordered = ordered;
  }

  static String inOrder(Path folder) throws IOException {
    return new Documents(true).readJson(folder.resolve(Contender.STDOUT));
  }

  static String inAnyOrder(Path folder) throws IOException {
    return new Documents(false).readJson(folder.resolve(Contender.STDOUT));
  }

  /** As {@link #inOrder}, of the rows in the files under {@code out}, taken by name. */
  static String inCsvFiles(Path folder) throws IOException {
    Documents documents = new Documents(true);
    try (Stream<Path> files = Files.list(folder.resolve("out"))) {
      for (Path file : files.sorted().toList()) {
        try (CsvReader<NamedCsvRecord> rows = CsvReader.builder().ofNamedCsvRecord(file)) {
          rows.forEach(row -> documents.add(ofRow(row.getFieldsAsMap())));
        }
      }
    }
    return documents.toString();
  }

  @Override
  public String toString() {
    return count + " documents with the hash " + Long.toHexString(hash);
  }

  private String readJson(Path file) throws IOException {
    try (JsonParser json = new JsonFactory().createParser(Files.newInputStream(file))) {
      while (json.nextToken() != null) {
        add(ofValue(json));
      }
    }
    return toString();
  }

  private void add(long document) {
    count++;
    hash = ordered ? mix(hash, document) : hash + mix(0, document);
  }

  private static long ofValue(JsonParser json) throws IOException {
    long hash = 0;
    if (json.hasToken(JsonToken.START_OBJECT)) {
      for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
        json.nextToken();
        hash += mix(key.hashCode(), ofValue(json));
      }
    } else if (json.hasToken(JsonToken.START_ARRAY)) {
      hash = 1;
      while (json.nextToken() != JsonToken.END_ARRAY) {
        hash = mix(hash, ofValue(json));
      }
    } else {
      hash = ofScalar(json.hasToken(JsonToken.VALUE_NULL) ? "" : json.getText());
    }
    return hash;
  }

  private static long ofRow(Map<String, String> cells) {
    return cells.entrySet().stream()
        .mapToLong(cell -> mix(cell.getKey().hashCode(), ofScalar(cell.getValue())))
        .sum();
  }

  private static long ofScalar(String text) {
    return isNumber(text)
        ? mix(2, Math.round(Double.parseDouble(text) * 100))
        : mix(3, text.hashCode());
  }

  /** The workloads' numbers are plain: no sign and no exponent. */
  private static boolean isNumber(String text) {
    int point = text.indexOf('.');
    for (int i = 0; i < text.length(); i++) {
      if ((text.charAt(i) < '0' || text.charAt(i) > '9') && (i != point || i == 0)) {
        return false;
      }
    }
    return !text.isEmpty();
  }

  private static long mix(long hash, long next) {
    long mixed = (Long.rotateLeft(hash, 27) * 31 + next + 1) * 0x9E3779B97F4A7C15L;
    return mixed ^ (mixed >>> 29);
  }
}
