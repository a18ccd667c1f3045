package dev.hqlbook.conformance.engine.memory;

import dev.hqlbook.conformance.engine.EngineFailure;

/**
 * The memory that all programs in this JVM may hold together. They are stopped well before the heap
 * is full, where any thread could be the one to fail, the harness's own included.
 */
final class HeapBudget {
  static final long DEFAULT_BYTES = 1L << 30;

  private final long bytes;
  private final long ceiling;

  /** A budget of {@code most} bytes above current use, or half the free heap if that is less. */
  HeapBudget(long most) {
    long used = used();
    bytes = Math.min(most, (Runtime.getRuntime().maxMemory() - used) / 2);
    ceiling = used + bytes;
  }

  boolean isExceeded() {
    if (used() <= ceiling) {
      return false;
    }
    // Only a collection tells what is held from what is garbage.
    System.gc();
    return used() > ceiling;
  }

  EngineFailure failure() {
    String most = (bytes >> 20) + " MiB";
    return new EngineFailure(EngineFailure.Kind.FLOOD, "the program's memory grew past " + most);
  }

  private static long used() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
