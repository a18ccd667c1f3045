/**
 * Hadoop's file systems as those of {@code java.nio}, through which the language reads and writes.
 */
package dev.hqlbook.spark.hadoop;
