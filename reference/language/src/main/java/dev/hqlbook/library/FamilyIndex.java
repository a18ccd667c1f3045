package dev.hqlbook.library;

import dev.hqlbook.builtin.Family;
import dev.hqlbook.library.bytes.Digests;
import dev.hqlbook.library.bytes.EncodingFunctions;
import dev.hqlbook.library.bytes.Macs;
import dev.hqlbook.library.collection.DataAccess;
import dev.hqlbook.library.collection.Grouping;
import dev.hqlbook.library.collection.Joins;
import dev.hqlbook.library.collection.Maps;
import dev.hqlbook.library.collection.Prefixes;
import dev.hqlbook.library.collection.Reductions;
import dev.hqlbook.library.collection.Reshaping;
import dev.hqlbook.library.collection.Searches;
import dev.hqlbook.library.collection.Sequences;
import dev.hqlbook.library.collection.Sets;
import dev.hqlbook.library.collection.Sorting;
import dev.hqlbook.library.collection.Transforms;
import dev.hqlbook.library.core.Options;
import dev.hqlbook.library.core.Results;
import dev.hqlbook.library.core.TypeTestFunctions;
import dev.hqlbook.library.core.Validation;
import dev.hqlbook.library.io.Endpoints;
import dev.hqlbook.library.io.Environment;
import dev.hqlbook.library.io.Folders;
import dev.hqlbook.library.io.Formatting;
import dev.hqlbook.library.io.Logging;
import dev.hqlbook.library.io.Paths;
import dev.hqlbook.library.io.RollingFiles;
import dev.hqlbook.library.io.Transfers;
import dev.hqlbook.library.number.NumberFunctions;
import dev.hqlbook.library.random.RandomFunctions;
import dev.hqlbook.library.stats.Statistics;
import dev.hqlbook.library.text.Conversions;
import dev.hqlbook.library.text.RegexFunctions;
import dev.hqlbook.library.text.Splitting;
import dev.hqlbook.library.text.StringQueries;
import dev.hqlbook.library.text.Strings;
import dev.hqlbook.library.time.Clocks;
import dev.hqlbook.library.time.TimeArithmetic;
import dev.hqlbook.library.time.TimeConstructors;
import dev.hqlbook.library.time.TimeParts;
import dev.hqlbook.library.time.TimeTexts;
import dev.hqlbook.library.window.Partitions;
import dev.hqlbook.library.window.Scans;
import dev.hqlbook.library.window.Windows;
import org.jspecify.annotations.Nullable;

/**
 * Lists the families of built-ins in the order in which a call tries them, each with the names that
 * it declares. A family is loaded only when one of its names is looked up, because loading all of
 * them adds about a third to the CPU time of a small program, even from the class archive. {@code
 * CatalogTest} checks the names against the declarations.
 */
enum FamilyIndex {
  TRANSFORMS("map filter somes oks errs distinct finite retry partition"),
  PREFIXES("take take_while drop drop_while"),
  RESHAPING("collect emit flat_map window enumerate zip"),
  SORTING("sort reverse min min_by max max_by top_k desc compare then Less Equal Greater"),
  SEARCHES("size count approx_distinct is_empty contains any all first last one find position"),
  REDUCTIONS("sum product average variance reduce"),
  GROUPING("group count_by histogram to_map"),
  WINDOWS("over row_number rank dense_rank lag lead running rows whole"),
  PARTITIONS("Window first last size count"),
  SCANS("scan group_runs"),
  STATISTICS(
      "stats",
      "mean variance stdev pvariance pstdev covariance correlation median quantile quantiles mode"),
  RANDOM("random", "sample shuffle choice random_int random_float uuid"),
  JOINS("join left_join right_join full_join cross_join semi_join anti_join"),
  SETS("Set union intersection difference union_all"),
  MAPS("Map OrderedMap SortedMap get has with without keys values entries merge merge_all"),
  SEQUENCES("List range concat concat_all merge"),
  DATA_ACCESS(
      "get has with without pick rename flatten_keys unflatten_keys keys values entries merge"
          + " merge_all to_list"),
  OPTIONS(
      "none some is_some is_none unwrap_or unwrap_or_else map filter and_then alternative"
          + " or_else"),
  RESULTS("ok err is_ok is_err unwrap_or unwrap_or_else map map_err and_then or_else"),
  NUMBERS(
      "abs sign pow gcd float int decimal round floor ceil sqrt exp ln log10 sin cos tan"
          + " asin acos atan atan2"),
  STRINGS(
      "upper lower capitalize trim trim_start trim_end reverse replace_all replace_first"
          + " trim_prefix strip_prefix trim_suffix strip_suffix repeat truncate slice pad_left"
          + " pad_right center"),
  STRING_QUERIES(
      "length size is_empty is_blank contains starts_with ends_with equals_ignore_case"
          + " occurrences index_of last_index_of char_at"),
  SPLITTING("split chars words lines bytes join"),
  CONVERSIONS("str fmt to_int to_float to_decimal to_bool to_text ord chr"),
  TIME_VALUES("Date DateTime Instant Duration"),
  REGEX(
      "regex",
      "is_match find find_all captures captures_all named_captures replace_all replace_first split"
          + " escape"),
  BYTES("Bytes"),
  ENCODINGS("encoding", "Encoding Hex Base64 Base64Url Percent encode decode to_bytes"),
  DIGESTS(
      "crypto.digest",
      "DigestAlgorithm Md5 Sha1 Sha256 Sha512 Blake3 digest canonical fingerprint"),
  MACS("crypto", "MacAlgorithm HmacSha256 HmacSha512 SecretKey mac verify_mac"),
  TYPE_TESTS("is of_type"),
  VALIDATION("validate Violation Invalid"),
  ENDPOINTS(
      "stdin stdout stderr file files end follow Channel Readable Replayable Writable Stdin Stdout"
          + " Stderr File Files FileEnd"),
  TRANSFERS("source tap target sink"),
  ROLLING_FILES("rolling Rolling"),
  PATHS("Path text join name stem extension parent Glob Entry Folder"),
  FOLDERS("io.fs", "folder Glob matches entries walk glob exists entry working_dir"),
  ENVIRONMENT("io.env", "env.arg env.args env.argv env.var env.vars"),
  TIME_TEXTS(
      "time",
      "to_date to_datetime to_instant to_duration parse_date parse_datetime parse_instant fmt"),
  TIME_PARTS(
      "time",
      "year month day day_of_year weekday iso_week iso_year hour minute second"
          + " nanosecond date unix_seconds unix_millis total_seconds total_millis"),
  TIME_ARITHMETIC(
      "time",
      "plus minus since negate times add_days add_months add_years days_since dates"
          + " truncate bucket TimeUnit Nanosecond Microsecond Millisecond Second Minute Hour Day"
          + " Week Month Quarter Year"),
  CLOCKS("time", "Zone at in_zone offset now clock today local_zone"),
  LOGGING(
      "logging",
      "Logger LogEvent Level name level Trace Debug Info Warn Error trace debug info warn error"),
  FORMATTING(
      "Json JsonLines Yaml Csv Tsv Parquet Xlsx Lines Text Markdown Hql format json jsonlines"
          + " yaml csv tsv lines text markdown hql Table TextTable Data try_decode Format"
          + " StringFormat WholeFormat");

  private final String names;

  /** The module that a program imports to use it, or null for a family of the prelude. */
  final @Nullable String module;

  FamilyIndex(String names) {
    this(null, names);
  }

  FamilyIndex(@Nullable String module, String names) {
    this.module = module;
    this.names = " " + names + " ";
  }

  /** Its names, with a space on both sides of each. */
  String names() {
    return names;
  }

  Family declare() {
    return switch (this) {
      case TRANSFORMS -> Transforms.family();
      case PREFIXES -> Prefixes.family();
      case RESHAPING -> Reshaping.family();
      case SORTING -> Sorting.family();
      case SEARCHES -> Searches.family();
      case REDUCTIONS -> Reductions.family();
      case GROUPING -> Grouping.family();
      case WINDOWS -> Windows.family();
      case PARTITIONS -> Partitions.family();
      case SCANS -> Scans.family();
      case STATISTICS -> Statistics.family();
      case RANDOM -> RandomFunctions.family();
      case JOINS -> Joins.family();
      case SETS -> Sets.family();
      case MAPS -> Maps.family();
      case SEQUENCES -> Sequences.family();
      case DATA_ACCESS -> DataAccess.family();
      case OPTIONS -> Options.family();
      case RESULTS -> Results.family();
      case NUMBERS -> NumberFunctions.family();
      case STRINGS -> Strings.family();
      case STRING_QUERIES -> StringQueries.family();
      case SPLITTING -> Splitting.family();
      case CONVERSIONS -> Conversions.family();
      case TIME_VALUES -> TimeConstructors.family();
      case REGEX -> RegexFunctions.family();
      case BYTES -> EncodingFunctions.constructors();
      case ENCODINGS -> EncodingFunctions.family();
      case DIGESTS -> Digests.family();
      case MACS -> Macs.family();
      case TYPE_TESTS -> TypeTestFunctions.family();
      case VALIDATION -> Validation.family();
      case ENDPOINTS -> Endpoints.family();
      case TRANSFERS -> Transfers.family();
      case ROLLING_FILES -> RollingFiles.family();
      case PATHS -> Paths.family();
      case FOLDERS -> Folders.family();
      case TIME_TEXTS -> TimeTexts.family();
      case TIME_PARTS -> TimeParts.family();
      case TIME_ARITHMETIC -> TimeArithmetic.family();
      case CLOCKS -> Clocks.family();
      case ENVIRONMENT -> Environment.family();
      case LOGGING -> Logging.family();
      case FORMATTING -> Formatting.family();
    };
  }
}
