package trotter.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.spark.Dependency;
import org.apache.spark.FutureAction;
import org.apache.spark.HashPartitioner;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.rdd.ShuffledRDD;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.util.CollectionAccumulator;
import scala.Tuple2;
import scala.concurrent.duration.Duration;

/** One Spark application. Each stage that Trotter hands it becomes the map side of one shuffle. */
final class Application {
  private static final long STOPPING_MILLIS = 10_000;

  private final Activity activity = new Activity();
  private final JavaSparkContext spark;
  private final Luggage luggage;
  private final Path scratch;
  /** By the number that Trotter gave their stages. Spark removes a shuffle once nothing refers to it. */
  private final Map<Integer, ShuffleDependency<?, ?, ?>> shuffles = new HashMap<>();

  private FutureAction<?> running;
  private CollectionAccumulator<byte[]> outcomes;

  Application(SparkConf conf, Luggage luggage) throws IOException {
    this.spark = new JavaSparkContext(conf);
    this.luggage = luggage;
    spark.sc().addSparkListener(activity);
    // Spark removes this folder when it stops.
    this.scratch = Files.createDirectories(Paths.get(SparkFiles.getRootDirectory(), "outgoing"));
  }

  boolean isStopped() {
    return spark.sc().isStopped();
  }

  int slots() {
    return Math.max(1, spark.defaultParallelism() / spark.getConf().getInt("spark.task.cpus", 1));
  }

  int executors() {
    if (isStopped()) throw new IllegalStateException("the application has been stopped");
    // The driver is among them.
    return spark.isLocal() ? 1 : Math.max(0, spark.sc().statusTracker().getExecutorInfos().length - 1);
  }

  /** Whether executors come only once there are tasks for them. */
  boolean growsOnDemand() {
    return spark.getConf().getBoolean("spark.dynamicAllocation.enabled", false);
  }

  void ship(Map<String, String> places) throws IOException {
    luggage.add(spark.sc(), places, scratch);
  }

  private List<Dependency<?>> shufflesOf(List<Integer> stages) {
    List<Dependency<?>> found = new ArrayList<>();
    for (int stage : stages) found.add(shuffles.get(stage));
    return found;
  }

  void submit(int id, byte[] description, int partitions, List<Integer> sources, Read[] broadcasts, Work[] tasks) {
    SparkContext context = spark.sc();
    StageRdd.Shared shared = new StageRdd.Shared();
    shared.description = spark.broadcast(description);
    shared.broadcasts = broadcasts;
    shared.luggage = luggage;
    shared.id = String.valueOf(id);
    shared.outcomes = context.collectionAccumulator();
    JavaPairRDD<Integer, byte[]> records =
        JavaPairRDD.fromJavaRDD(new StageRdd(context, shufflesOf(sources), tasks, shared).toJavaRDD());
    // An Integer is its own hash.
    RDD<?> shuffled = records.partitionBy(new HashPartitioner(partitions)).rdd();
    ((ShuffledRDD<?, ?, ?>) shuffled).setSerializer(new KryoSerializer(context.getConf()));
    ShuffleDependency<?, ?, ?> shuffle = (ShuffleDependency<?, ?, ?>) shuffled.dependencies().head();
    shuffles.put(id, shuffle);
    outcomes = shared.outcomes;
    context.setLocalProperty(StageRdd.WANTED_STAGE, shared.id);
    running = context.submitMapStage(shuffle);
    activity.jobStarted();
  }

  /** Starts to bring records to the driver. */
  void fetch(List<Integer> sources, Read[] reads) {
    Work[] one = {new Work(0, null, reads, new String[0])};
    outcomes = null;
    spark.setLocalProperty(StageRdd.WANTED_STAGE, null);
    RDD<Tuple2<Integer, byte[]>> records = new ReadingRdd(spark.sc(), shufflesOf(sources), one);
    running = RDD.rddToAsyncRDDActions(records, records.elementClassTag()).collectAsync();
    activity.jobStarted();
  }

  /** Waits a while for the stage or the fetch, and tells whether it has ended. Throws if Spark has given it up. */
  boolean await(long millis) throws Exception {
    try {
      running.result(Duration.create(millis, TimeUnit.MILLISECONDS), null);
      return true;
    } catch (TimeoutException notYet) {
      return false;
    }
  }

  /** The outcomes that have come since the last call, or the records of a fetch that has ended. */
  List<byte[]> takeNews(boolean hasEnded) {
    List<byte[]> news = new ArrayList<>();
    if (outcomes != null) {
      // Spark adds to it under the same lock.
      synchronized (outcomes) {
        news.addAll(outcomes.value());
        outcomes.reset();
      }
    } else if (hasEnded) {
      scala.collection.Iterator<?> records = ((scala.collection.Iterable<?>) running.value().get().get()).iterator();
      while (records.hasNext()) news.add((byte[]) ((Tuple2<?, ?>) records.next())._2());
    }
    return news;
  }

  /** Returns once no task is left that could write a file. */
  void halt() throws InterruptedException {
    if (isStopped()) return;
    if (running != null && !running.isCompleted()) spark.cancelAllJobs();
    running = null;
    activity.awaitQuiet(STOPPING_MILLIS);
  }

  void release(int stage) {
    shuffles.remove(stage);
  }

  void stop() {
    spark.stop();
  }
}
