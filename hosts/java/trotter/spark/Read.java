package trotter.spark;

import java.io.Serializable;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import scala.Product2;
import scala.collection.Iterator;

/** Some partitions of what some tasks of an earlier stage wrote. */
final class Read implements Serializable {
  private static final long serialVersionUID = 1;

  /** The position of that stage's shuffle among the reader's dependencies. */
  final int dependency;

  private final int[] ranges;

  /** {@code ranges} has the first and the end task, and the first and the end partition. */
  Read(int dependency, int[] ranges) {
    this.dependency = dependency;
    this.ranges = ranges;
  }

  Iterator<Product2<Integer, byte[]>> open(ShuffleDependency<?, ?, ?> shuffle, TaskContext context) {
    return SparkEnv.get()
        .shuffleManager()
        .<Integer, byte[]>getReader(
            shuffle.shuffleHandle(),
            ranges[0],
            ranges[1],
            ranges[2],
            ranges[3],
            context,
            context.taskMetrics().createTempShuffleReadMetrics())
        .read();
  }
}
