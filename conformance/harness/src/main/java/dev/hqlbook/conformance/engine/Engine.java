package dev.hqlbook.conformance.engine;

/**
 * Something that runs programs. Several threads may each open sessions on one engine at once.
 * Whoever made the engine closes it, which ends any process that it keeps.
 */
public interface Engine extends AutoCloseable {
  /**
   * The engine's name, version and features.
   *
   * @throws EngineFailure if the engine has to be asked and does not answer
   */
  EngineInfo info();

  /**
   * A fresh file system and clock, for one example.
   *
   * @throws EngineFailure if the engine broke
   */
  Session open(Setup setup);

  /** Whether its sessions share one heap, so that one can run out of memory through another. */
  default boolean sharesHeap() {
    return false;
  }

  @Override
  void close();
}
