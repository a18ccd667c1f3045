/**
 * What runs on the workers: the program checked again, ranges of files, and the two ends of each
 * shuffle.
 */
package dev.hqlbook.spark.task;
