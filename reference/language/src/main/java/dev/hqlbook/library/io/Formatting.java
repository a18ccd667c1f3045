package dev.hqlbook.library.io;

import dev.hqlbook.builtin.Builtin;
import dev.hqlbook.builtin.Call;
import dev.hqlbook.builtin.CallArguments;
import dev.hqlbook.builtin.Family;
import dev.hqlbook.diagnostic.Failure;
import dev.hqlbook.diagnostic.Kind;
import dev.hqlbook.format.Format;
import dev.hqlbook.format.FormatInput;
import dev.hqlbook.format.FormatProvider;
import dev.hqlbook.format.catalog.Formats;
import dev.hqlbook.format.csv.CsvFormat;
import dev.hqlbook.format.json.JsonFormat;
import dev.hqlbook.format.yaml.YamlFormat;
import dev.hqlbook.runtime.Guard;
import dev.hqlbook.stream.Cursor;
import dev.hqlbook.stream.Receiver;
import dev.hqlbook.stream.Stage;
import dev.hqlbook.time.TimePattern;
import dev.hqlbook.value.Data;
import dev.hqlbook.value.DataRecord;
import dev.hqlbook.value.Elements;
import dev.hqlbook.value.Empty;
import dev.hqlbook.value.ListValue;
import dev.hqlbook.value.Printer;
import dev.hqlbook.value.ResultValue;
import dev.hqlbook.value.StringValue;
import dev.hqlbook.value.Value;
import dev.hqlbook.value.storage.Keys;
import dev.hqlbook.value.storage.TableRows;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/**
 * The format constants, and the built-ins that parse and print strings in a format. See {@code
 * book/io/formatting.md}.
 */
public final class Formatting {
  /** What messages call a string that is decoded. */
  private static final String TEXT = "<text>";

  private Formatting() {}

  public static Family family() {
    Family family = new Family("Formats");
    family.type(IoTypes.FORMAT.def());
    family.type(IoTypes.STRING_FORMAT.def());
    family.type(IoTypes.WHOLE_FORMAT.def());
    for (Format format : Formats.all()) {
      family.constant(format.name() + ": " + IoTypes.of(format), describe(format), format);
      if (format instanceof CsvFormat table) {
        family.function(
            format.name()
                + "(*, delimiter?: String, skip: Int = 0, header: Bool = true,"
                + " quoting?: Bool, decimal?: String, spreadsheet: Bool = false, dates?: String,"
                + " pad: Bool = false): Format",
            "The format with options: the separator, lines to skip above the header, whether there"
                + " is a header, whether quotes quote, the decimal mark, whether to guard cells"
                + " that a spreadsheet would run, the pattern of dates, and whether a"
                + " short row is filled with nulls.",
            call -> withOptions(table, call));
      }
    }
    family.function(
        "Json(*, members: Bool = false, compact?: Bool): Format",
        "The format with options: whether an input that is one array gives its members, and"
            + " whether each document is written on one line.",
        call -> new JsonFormat(call.bool(0), call.has(1) ? call.bool(1) : null));
    family.function(
        "Yaml(*, members: Bool = false): Format",
        "The format with an option: whether an input that is one list gives its members.",
        call -> new YamlFormat(call.bool(0)));
    family.constant(
        "TextTable: " + IoTypes.of(Formats.TEXT_TABLE),
        "Read as Text; written as aligned columns under a header. It is `--to table`.",
        Formats.TEXT_TABLE);
    int firstEncoder = family.builtins.size();
    family.function(
        "Xlsx(*, sheet?: String, skip: Int = 0, header: Bool = true): Format",
        "The format with options: the sheet's name, rows to skip above the header, and whether"
            + " there is a header.",
        Formatting::workbook);
    family.function(
        "format<T>(value: Collection<T>, format: Format, *, limit?: Int): String",
        "The value as `target` would write it, less the last line feed. `limit` keeps so many"
            + " elements. As a result, the string prints as it is.",
        call -> whole(call, textual(call), 2));
    family.stage(
        "format<T>(values: Stream<T>, format: Format): Stream<String>",
        "Each value of a stream as `sink` would write it.",
        call -> pieces(call, textual(call)));
    family.function(
        "format<T>(value: T, format: Format, *, limit?: Int): String",
        "Any other value, whole.",
        call -> whole(call, textual(call), 2));
    for (Format format : Formats.all()) {
      if (!format.isBinary()) {
        addShorthand(family, format);
      }
    }
    for (Builtin encoder : family.builtins.subList(firstEncoder, family.builtins.size())) {
      encoder.refinedBy(
          site -> {
            TransferRules.refuseSecret(site, site.type(0));
            return site.result();
          });
    }
    family
        .stage(
            "Table<T>(rows: $<T>, columns: Seq<String>): $<Data>",
            "Each record with exactly these columns, in this order in every format.",
            Formatting::table)
        .over("List", "Seq", "Stream");
    family.function(
        "Table<T>(rows: Seq<T>): List<Data>",
        "Each record with every key that any has, in the order of first sight. It holds them all.",
        Formatting::tableOfAllKeys);
    family.function(
        "Data(text: String, format: Format): Data",
        "The one document that the text holds.",
        call -> decode(call, textual(call)));
    family.function(
        "try_decode(text: String, format: Format): Result<Data, String>",
        "The one document that the text holds, or the reason why it does not decode.",
        Formatting::tryDecode);
    return family;
  }

  private static String describe(Format format) {
    return switch (format.name()) {
      case "Json" -> "JSON values with any white space between them. Implied by `.json`.";
      case "JsonLines" -> "One JSON value on each line. Implied by `.jsonl` and `.ndjson`.";
      case "Yaml" -> "YAML 1.2 documents between `---` lines. Implied by `.yaml` and `.yml`.";
      case "Csv" -> "Rows of comma-separated cells under a header. Implied by `.csv`.";
      case "Tsv" -> "Rows of tab-separated cells under a header. Implied by `.tsv`.";
      case "Parquet" -> "Rows in an Apache Parquet file. Implied by `.parquet`.";
      case "Xlsx" -> "Rows under a header in a sheet of an Excel workbook. Implied by `.xlsx`.";
      case "Lines" -> "A String for each line. Implied by `.txt` and `.log`.";
      case "Text" -> "The whole text as one String. A string is written without quotes.";
      case "Markdown" -> "Read as Text; written as a list or a table. Implied by `.md`.";
      case "Hql" -> "Read as Text; written as values print. Implied by `.hql`.";
      default -> throw new IllegalArgumentException(format.name());
    };
  }

  private static void addShorthand(Family family, Format format) {
    String name = format.name().toLowerCase(Locale.ROOT);
    String description = "Short for `format(" + format.name() + ")`.";
    Builtin.Plain body = call -> whole(call, format, 1);
    family.function(name + "<T>(value: Collection<T>, *, limit?: Int): String", description, body);
    family.stage(
        name + "<T>(values: Stream<T>): Stream<String>", description, call -> pieces(call, format));
    // On a String, even an optional one, `lines` splits it.
    if (!format.equals(Formats.LINES)) {
      family.function(name + "<T>(value: T, *, limit?: Int): String", description, body);
    }
  }

  private static Value withOptions(CsvFormat table, Call call) {
    CsvFormat format = call.has(0) ? table.withDelimiter(call.string(0)) : table;
    format = call.has(3) ? format.withQuoting(call.bool(3)) : format;
    format = call.has(4) ? format.withDecimal(call.string(4)) : format;
    format = call.has(6) ? format.withDates(TimePattern.compile(call.string(6))) : format;
    format = format.withPad(call.bool(7));
    return format.withSkip(call.integer(1)).withHeader(call.bool(2)).withSpreadsheet(call.bool(5));
  }

  private static Value workbook(Call call) {
    String sheet = call.has(0) ? call.string(0) : null;
    long skip = Math.min(CallArguments.count(call, 1), Integer.MAX_VALUE);
    return Formats.XLSX.with(new FormatProvider.Options(sheet, skip, call.bool(2)));
  }

  private static Format textual(Call call) {
    Format format = (Format) call.value(1);
    if (format.isBinary()) {
      throw call.invalid(1, format.name() + " is not text, so no string holds it");
    }
    return format;
  }

  private static Value whole(Call call, Format format, int limit) {
    Value value = call.run().invocation().toWrite(call.value(0));
    return formatted(
        call.has(limit)
            ? format.text(value, CallArguments.count(call, limit))
            : format.text(value));
  }

  private static Stage pieces(Call call, Format format) {
    return next -> {
      Function<Value, String> texts = format.documentTexts();
      return value -> next.accept(formatted(texts.apply(call.run().invocation().toWrite(value))));
    };
  }

  private static Value formatted(String text) {
    Guard.requireCharacters(text.length());
    return new StringValue(text, StringValue.Origin.FORMATTED);
  }

  private static Stage table(Call call) {
    List<String> names = new ArrayList<>();
    for (Value column : call.elements(1).toList()) {
      names.add(((StringValue) column).value());
    }
    if (new HashSet<>(names).size() < names.size()) {
      throw call.invalid(1, "a table names each column once");
    }
    return new Table(call, Keys.fixed(names));
  }

  private static Value tableOfAllKeys(Call call) {
    ListValue rows = new ListValue(call.elements(0).toList());
    Set<String> names = new LinkedHashSet<>(call.elements(0).columns());
    for (Value row : rows.items()) {
      if (Data.of(row) instanceof DataRecord record) {
        names.addAll(record.keys().given());
      }
    }
    return new ListValue(new Table(call, Keys.fixed(names)).over(rows));
  }

  /** Gives each record exactly these keys. */
  private record Table(Call call, Keys keys) implements Stage {
    @Override
    public List<String> columns() {
      return keys.names();
    }

    @Override
    public List<Value> over(Elements input) {
      return new TableRows<>(columns(), Stage.super.over(input));
    }

    @Override
    public Receiver into(Receiver next) {
      return value -> {
        if (!(Data.of(value) instanceof DataRecord row)) {
          throw call.failure(
              Kind.SHAPE_MISMATCH, "a row of a table is a record, not " + Printer.brief(value));
        }
        Value[] cells = new Value[keys.size()];
        for (int i = 0; i < cells.length; i++) {
          cells[i] = Objects.requireNonNullElse(row.get(keys.name(i)), Empty.NULL);
        }
        return next.accept(new DataRecord(keys, cells));
      };
    }
  }

  private static Value tryDecode(Call call) {
    Format format = textual(call);
    try {
      return new ResultValue(true, decode(call, format));
    } catch (Failure failure) {
      if (failure.kind() != Kind.MALFORMED_DATA && failure.kind() != Kind.LIMIT_EXCEEDED) {
        throw failure;
      }
      String reason = failure.getMessage().replaceFirst("^" + TEXT + "[:,] ?", "");
      return new ResultValue(false, new StringValue(reason));
    }
  }

  private static Value decode(Call call, Format format) {
    try (Cursor documents = format.decode(FormatInput.of(TEXT, call.string(0)))) {
      Value first = documents.next();
      if (first == null || documents.next() != null) {
        throw call.failure(
            Kind.MALFORMED_DATA,
            TEXT + ": it holds " + (first == null ? "no document" : "more than one document"));
      }
      return first;
    }
  }
}
