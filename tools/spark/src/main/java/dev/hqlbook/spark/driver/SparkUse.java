package dev.hqlbook.spark.driver;

/**
 * How one command uses Spark.
 *
 * @param writesParts whether a {@code sink} to {@code file(…)} writes a folder of part files
 */
public record SparkUse(Cluster cluster, boolean writesParts, Trace trace) {}
