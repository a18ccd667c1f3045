package dev.hqlbook.spark;

import dev.hqlbook.host.Console;
import dev.hqlbook.host.Feed;
import dev.hqlbook.host.FileOutput;
import dev.hqlbook.host.Host;
import dev.hqlbook.host.Limits;
import dev.hqlbook.host.SystemHost;
import dev.hqlbook.host.Wait;
import dev.hqlbook.plan.Planner;
import dev.hqlbook.session.Planning;
import dev.hqlbook.session.RememberedModules;
import dev.hqlbook.spark.driver.SparkPlanning;
import dev.hqlbook.spark.driver.SparkUse;
import dev.hqlbook.spark.hadoop.HadoopFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Another host, with Spark to run its pipelines and Hadoop to find its URLs. */
final class SparkHost implements Host, Planning.Provider {
  private final Host host;
  private final SparkUse use;

  SparkHost(Host host, SparkUse use) {
    this.host = host;
    this.use = use;
  }

  @Override
  public Planning planning(Planner local, RememberedModules modules) {
    return new SparkPlanning(use, local, modules);
  }

  /** A program whose files are in memory reaches nothing outside. */
  @Override
  public boolean hasUrls() {
    return host instanceof SystemHost;
  }

  @Override
  public @Nullable Path fileAtUrl(String path) {
    return HadoopFiles.isUrl(path) && hasUrls()
        ? new HadoopFiles(use.cluster().hadoop()).path(path)
        : null;
  }

  @Override
  public Path workingDirectory() {
    return host.workingDirectory();
  }

  @Override
  public FileOutput write(Path file, OpenOption... options) throws IOException {
    return host.write(file, options);
  }

  @Override
  public int readInput(byte[] buffer, int offset, int length) throws IOException {
    return host.readInput(buffer, offset, length);
  }

  @Override
  public OutputStream stdout() {
    return host.stdout();
  }

  @Override
  public OutputStream stderr() {
    return host.stderr();
  }

  @Override
  public Map<String, String> environment() {
    return host.environment();
  }

  @Override
  public long now() {
    return host.now();
  }

  @Override
  public long seed() {
    return host.seed();
  }

  @Override
  public String zone() {
    return host.zone();
  }

  @Override
  public void await(Wait wait) {
    host.await(wait);
  }

  @Override
  public boolean stopRequested() {
    return host.stopRequested();
  }

  @Override
  public void requestStop() {
    host.requestStop();
  }

  @Override
  public @Nullable Path inputFile() {
    return host.inputFile();
  }

  @Override
  public List<Path> upstreamFiles() {
    return host.upstreamFiles();
  }

  @Override
  public @Nullable Path findOpenFile(Object key, Path was) {
    return host.findOpenFile(key, was);
  }

  @Override
  public boolean isClaimed(Path file) {
    return host.isClaimed(file);
  }

  @Override
  public boolean copyAcl(Path from, Path to) {
    return host.copyAcl(from, to);
  }

  @Override
  public long heapBytes() {
    return host.heapBytes();
  }

  @Override
  public Feed feed(Path special) throws IOException {
    return host.feed(special);
  }

  @Override
  public @Nullable Console console() throws IOException {
    return host.console();
  }

  @Override
  public Limits limits() {
    return host.limits();
  }
}
