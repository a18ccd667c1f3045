package dev.hqlbook.spark.driver;

import dev.hqlbook.format.Format;
import dev.hqlbook.io.FileScan;
import dev.hqlbook.spark.plan.Pipeline;
import dev.hqlbook.spark.plan.Placement;
import dev.hqlbook.spark.plan.Step;
import dev.hqlbook.spark.task.Keyed;
import dev.hqlbook.spark.task.KeyedJoin;
import dev.hqlbook.spark.task.Rank;
import dev.hqlbook.spark.task.Scan;
import dev.hqlbook.spark.task.Slot;
import dev.hqlbook.spark.task.Split;
import dev.hqlbook.spark.task.Task;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.spark.RangePartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.CollectionAccumulator;
import scala.Tuple2;
import scala.math.Ordering$;
import scala.reflect.ClassTag$;

/**
 * Turns the pipelines of one evaluation into RDDs. A sort runs a job as it is built, to sample
 * keys.
 */
final class Dataflow {
  private static final long MOST_SPLIT_BYTES = 64L << 20;
  private static final int TASKS_PER_CORE = 2;

  /** The files of one read. */
  record Read(
      List<FileScan.Claimed> files, Format format, CollectionAccumulator<String[]> seenKeys) {
    long size() {
      return files.stream().mapToLong(FileScan.Claimed::size).sum();
    }
  }

  private final JavaSparkContext spark;
  private final Rows.Sender sender;
  private final Placement.OnSpark plan;
  private final Map<Integer, Read> reads;
  private final Set<Integer> lookups;
  private final int leastSplitBytes;

  /**
   * Both {@code reads} and {@code lookups} go by position in the plan.
   *
   * @param lookups the joins whose other sides have been shipped
   */
  Dataflow(
      JavaSparkContext spark,
      Rows.Sender sender,
      Placement.OnSpark plan,
      Map<Integer, Read> reads,
      Set<Integer> lookups,
      int leastSplitBytes) {
    this.spark = spark;
    this.sender = sender;
    this.plan = plan;
    this.reads = reads;
    this.lookups = lookups;
    this.leastSplitBytes = leastSplitBytes;
  }

  /** The position of that very item. Two steps that read alike are still two. */
  @SuppressWarnings("ReferenceEquality")
  static <T> int positionOf(T item, List<T> all) {
    int at = 0;
    while (all.get(at) != item) {
      at++;
    }
    return at;
  }

  /** The values of a pipeline, in order. */
  Rows<?> of(Pipeline pipeline) {
    Rows<?> rows = scan(positionOf(pipeline, plan.pipeline().withOthers()));
    for (Step step : pipeline.steps()) {
      int index = positionOf(step, plan.steps());
      rows =
          switch (step.kind()) {
            case EACH, LOOKUP -> rows.through(Task.step(index));
            case JOIN ->
                lookups.contains(index)
                    ? rows.through(Task.step(index))
                    : join(rows.inOrder(), step, index);
            case DISTINCT -> keyed(rows.inOrder(), Keyed.toDistinct(index), Keyed.distinct(index));
            case GROUP -> keyed(rows.inOrder(), Keyed.toGroups(index), Keyed.groups(index));
            case SORT -> sort(rows.inOrder(), index);
          };
    }
    return rows.inOrder();
  }

  private Rows<?> scan(int pipeline) {
    Read read = Objects.requireNonNull(reads.get(pipeline));
    long even = read.size() / ((long) TASKS_PER_CORE * spark.defaultParallelism()) + 1;
    long most = spark.sc().conf().getSizeAsBytes("spark.hql.splitBytes", MOST_SPLIT_BYTES);
    List<List<Split>> tasks =
        Split.of(
            read.files(),
            read.format(),
            Math.max(1, Math.min(most, Math.max(leastSplitBytes, even))));
    return new Rows<>(
        sender,
        spark.parallelize(tasks, Math.max(1, tasks.size())),
        new Scan(pipeline, read.seenKeys()),
        List.of(),
        0);
  }

  private Rows<?> keyed(
      Rows<?> rows,
      Task.Output<Tuple2<Slot, byte[]>> sent,
      Task.Input<Tuple2<Slot, byte[]>> taken) {
    return shuffled(rows.pairs(sent), taken, rows.partitions());
  }

  private Rows<?> join(Rows<?> left, Step step, int index) {
    Rows<?> right = of(Objects.requireNonNull(step.other()));
    JavaPairRDD<Slot, byte[]> both =
        left.pairs(KeyedJoin.toBuckets(index, false))
            .union(right.pairs(KeyedJoin.toBuckets(index, true)));
    int origins =
        KeyedJoin.followsRight(step)
            ? right.partitions()
            : left.partitions() + (step.canLookUp() ? 0 : right.partitions());
    return shuffled(both, KeyedJoin.joined(index, left.partitions()), origins);
  }

  private Rows<?> shuffled(
      JavaPairRDD<Slot, byte[]> sent, Task.Input<Tuple2<Slot, byte[]>> taken, int origins) {
    JavaPairRDD<Slot, byte[]> buckets =
        sent.repartitionAndSortWithinPartitions(Slot.byHash(sent.getNumPartitions()));
    return new Rows<>(sender, buckets.rdd().toJavaRDD(), taken, List.of(), origins);
  }

  private Rows<?> sort(Rows<?> rows, int index) {
    CollectionAccumulator<Tuple2<Long, byte[]>> witnesses = spark.sc().collectionAccumulator();
    RangePartitioner<Rank, byte[]> ranges =
        new RangePartitioner<>(
            rows.partitions(),
            rows.pairs(Rank.toSample(index, witnesses)).rdd(),
            true,
            Ordering$.MODULE$.comparatorToOrdering(Comparator.<Rank>naturalOrder()),
            ClassTag$.MODULE$.apply(Rank.class));
    Rank.requireOneOrder(witnesses.value());
    JavaPairRDD<Rank, byte[]> sorted =
        rows.pairs(Rank.toRanges(index)).repartitionAndSortWithinPartitions(ranges);
    return new Rows<>(sender, sorted.rdd().toJavaRDD(), Keyed.inOrder(), List.of(), 0);
  }
}
