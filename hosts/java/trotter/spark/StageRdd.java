package trotter.spark;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.spark.Dependency;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.CollectionAccumulator;
import scala.Tuple2;
import scala.collection.Iterator;

/** Runs each task in Node, and gives the records that it wrote, each with its partition. */
final class StageRdd extends ReadingRdd {
  private static final long serialVersionUID = 1;

  /** A job's property. The tasks of any other stage run only to make again what a lost executor held. */
  static final String WANTED_STAGE = "trotter.stage";

  private static final int RETRIES = 2;

  /** What all the tasks of a stage share. */
  static final class Shared implements Serializable {
    private static final long serialVersionUID = 1;

    String id;
    Broadcast<byte[]> description;
    Read[] broadcasts;
    Luggage luggage;
    /** Gets the last record of each attempt that ends. */
    CollectionAccumulator<byte[]> outcomes;
  }

  private final Shared shared;

  StageRdd(SparkContext spark, List<Dependency<?>> shuffles, Work[] tasks, Shared shared) {
    super(spark, shuffles, tasks);
    this.shared = shared;
  }

  @Override
  public Iterator<Tuple2<Integer, byte[]>> compute(Partition partition, TaskContext context) {
    Work task = (Work) partition;
    NodeProcess node = NodeProcess.lease(shared.luggage, context);
    if (node.changeStage(id())) {
      node.send(NodeProcess.STAGE, shared.description.value());
      feed(node, shared.broadcasts, context);
      node.send(NodeProcess.END_OF_BROADCASTS, new byte[0]);
    }
    feed(node, task.reads, context);
    boolean isWanted = shared.id.equals(context.getLocalProperty(WANTED_STAGE));
    ByteBuffer run = ByteBuffer.allocate(Long.BYTES + 2 + task.description.length);
    run.putLong(context.taskAttemptId());
    run.put((byte) (isWanted ? 0 : 1)).put((byte) (context.attemptNumber() < RETRIES ? 1 : 0));
    node.send(NodeProcess.RUN, run.put(task.description).array());
    return scalaIterator(node.records(isWanted ? shared.outcomes::add : unheard -> {}));
  }

  private void feed(NodeProcess node, Read[] reads, TaskContext context) {
    for (int index = 0; index < reads.length; index++) {
      int label = index;
      fetch(reads[index], context, record -> node.send(label, record));
    }
    context.taskMetrics().mergeShuffleReadMetrics();
  }
}
