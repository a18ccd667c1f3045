package dev.hqlbook.spark.wire;

/**
 * Says that the tasks cannot give a pipeline's result, so that the driver must run it. That is also
 * how a failure in a task gets the reference's diagnostic.
 */
public final class GiveUp extends RuntimeException {
  public GiveUp(String reason) {
    super(reason, null, false, false);
  }
}
