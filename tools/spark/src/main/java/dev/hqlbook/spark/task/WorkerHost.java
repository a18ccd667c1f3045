package dev.hqlbook.spark.task;

import dev.hqlbook.host.FileOutput;
import dev.hqlbook.host.Host;
import dev.hqlbook.host.Limits;
import dev.hqlbook.host.Wait;
import dev.hqlbook.spark.wire.GiveUp;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** The host of code that only computes. Nothing that runs in a task has effects of its own. */
record WorkerHost(
    String zone, Map<String, String> environment, long now, Limits limits, BooleanSupplier killed)
    implements Host {

  WorkerHost stoppedWhen(BooleanSupplier condition) {
    return new WorkerHost(zone, environment, now, limits, condition);
  }

  @Override
  public boolean stopRequested() {
    return killed.getAsBoolean();
  }

  @Override
  public Path workingDirectory() {
    return Path.of("").toAbsolutePath();
  }

  @Override
  public FileOutput write(Path file, OpenOption... options) throws IOException {
    throw new IOException("Operation not supported");
  }

  @Override
  public int readInput(byte[] buffer, int offset, int length) {
    return -1;
  }

  @Override
  public OutputStream stdout() {
    return OutputStream.nullOutputStream();
  }

  @Override
  public OutputStream stderr() {
    return OutputStream.nullOutputStream();
  }

  @Override
  public void await(Wait wait) {
    throw new GiveUp("a task cannot wait for input");
  }
}
