/** What runs on the driver: it turns a plan into Spark jobs, and takes their results in order. */
package dev.hqlbook.spark.driver;
