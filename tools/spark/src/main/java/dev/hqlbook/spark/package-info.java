/**
 * The {@code hql-spark} command: HQL with its pipelines on Apache Spark. See {@code
 * book/cli/spark.md}.
 */
package dev.hqlbook.spark;
