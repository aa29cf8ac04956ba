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
    // Spark removes this folder when it stops.
    this.scratch = Files.createDirectories(Paths.get(SparkFiles.getRootDirectory(), "outgoing"));
  }

  int slots() {
    return spark.defaultParallelism();
  }

  void ship(List<String> paths) throws IOException {
    luggage.add(spark.sc(), paths, scratch);
  }

  List<Dependency<?>> shufflesOf(List<Integer> stages) {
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
    shared.outcomes = context.collectionAccumulator();
    JavaPairRDD<Integer, byte[]> records =
        JavaPairRDD.fromJavaRDD(new StageRdd(context, shufflesOf(sources), tasks, shared).toJavaRDD());
    // An Integer is its own hash.
    RDD<?> shuffled = records.partitionBy(new HashPartitioner(partitions)).rdd();
    ((ShuffledRDD<?, ?, ?>) shuffled).setSerializer(new KryoSerializer(context.getConf()));
    ShuffleDependency<?, ?, ?> shuffle = (ShuffleDependency<?, ?, ?>) shuffled.dependencies().head();
    shuffles.put(id, shuffle);
    outcomes = shared.outcomes;
    running = context.submitMapStage(shuffle);
  }

  /** Waits a while for the stage, and tells whether it has ended. Throws if Spark has given it up. */
  boolean await(long millis) throws Exception {
    try {
      running.result(Duration.create(millis, TimeUnit.MILLISECONDS), null);
      return true;
    } catch (TimeoutException notYet) {
      return false;
    }
  }

  /** Those that have come after the first few. */
  List<byte[]> outcomesAfter(int taken) {
    List<byte[]> all = outcomes.value();
    return all.subList(taken, all.size());
  }

  void cancel() {
    spark.cancelAllJobs();
  }

  List<byte[]> fetch(List<Integer> sources, Read[] reads) {
    Work[] one = {new Work(0, null, reads, new String[0])};
    List<byte[]> records = new ArrayList<>();
    for (Tuple2<Integer, byte[]> record : new ReadingRdd(spark.sc(), shufflesOf(sources), one).toJavaRDD().collect()) {
      records.add(record._2());
    }
    return records;
  }

  void release(int stage) {
    shuffles.remove(stage);
  }

  void stop() {
    spark.stop();
  }
}
