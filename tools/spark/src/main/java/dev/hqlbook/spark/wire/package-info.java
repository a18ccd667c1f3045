/** Turns values and programs into bytes, to pass them between the driver and the tasks. */
package dev.hqlbook.spark.wire;
