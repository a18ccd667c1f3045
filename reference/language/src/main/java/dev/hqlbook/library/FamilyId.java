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

/** The families of built-ins, in the order in which a call tries them. */
enum FamilyId {
  TRANSFORMS,
  PREFIXES,
  RESHAPING,
  SORTING,
  SEARCHES,
  REDUCTIONS,
  GROUPING,
  WINDOWS,
  PARTITIONS,
  SCANS,
  STATISTICS("stats"),
  RANDOM("random"),
  JOINS,
  SETS,
  MAPS,
  SEQUENCES,
  DATA_ACCESS,
  OPTIONS,
  RESULTS,
  NUMBERS,
  STRINGS,
  STRING_QUERIES,
  SPLITTING,
  CONVERSIONS,
  TIME_VALUES,
  REGEX("regex"),
  BYTES,
  ENCODINGS("encoding"),
  DIGESTS("crypto.digest"),
  MACS("crypto"),
  TYPE_TESTS,
  VALIDATION,
  ENDPOINTS,
  TRANSFERS,
  ROLLING_FILES,
  PATHS,
  FOLDERS("io.fs"),
  ENVIRONMENT("io.env"),
  TIME_TEXTS("time"),
  TIME_PARTS("time"),
  TIME_ARITHMETIC("time"),
  CLOCKS("time"),
  LOGGING("logging"),
  FORMATTING;

  /** The module that a program imports to use it, or null for a family of the prelude. */
  final @Nullable String module;

  FamilyId() {
    this(null);
  }

  FamilyId(@Nullable String module) {
    this.module = module;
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
