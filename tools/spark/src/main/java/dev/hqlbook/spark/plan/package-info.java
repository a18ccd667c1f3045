/**
 * Decides which steps of a pipeline run as tasks. The driver and the workers reach the same plan.
 */
package dev.hqlbook.spark.plan;
