package trotter.spark;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.Dependency;
import org.apache.spark.Partition;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import scala.Product2;
import scala.Tuple2;
import scala.collection.Iterator;
import scala.collection.JavaConverters;
import scala.reflect.ClassTag$;

/** Tasks that read chosen parts of earlier shuffles, and by default give their records as they are. */
class ReadingRdd extends RDD<Tuple2<Integer, byte[]>> {
  private static final long serialVersionUID = 1;

  private final transient Work[] tasks;

  ReadingRdd(SparkContext spark, List<Dependency<?>> shuffles, Work[] tasks) {
    super(spark, scalaList(shuffles), ClassTag$.MODULE$.apply(Tuple2.class));
    this.tasks = tasks;
  }

  /** The one kind of sequence that Scala 2.12 and 2.13 both take. */
  @SuppressWarnings("deprecation")
  private static <T> scala.collection.immutable.List<T> scalaList(List<T> items) {
    return JavaConverters.asScalaBuffer(items).toList();
  }

  @SuppressWarnings("deprecation")
  static <T> Iterator<T> scalaIterator(java.util.Iterator<T> items) {
    return JavaConverters.asScalaIterator(items);
  }

  @Override
  public Partition[] getPartitions() {
    return tasks;
  }

  @Override
  public scala.collection.immutable.List<String> getPreferredLocations(Partition task) {
    return scalaList(Arrays.asList(((Work) task).preferredHosts));
  }

  @Override
  public Iterator<Tuple2<Integer, byte[]>> compute(Partition task, TaskContext context) {
    List<Tuple2<Integer, byte[]>> records = new ArrayList<>();
    for (Read read : ((Work) task).reads) {
      fetch(read, context, record -> records.add(new Tuple2<>(0, record)));
    }
    return scalaIterator(records.iterator());
  }

  final void fetch(Read read, TaskContext context, Consumer<byte[]> take) {
    ShuffleDependency<?, ?, ?> shuffle = (ShuffleDependency<?, ?, ?>) dependencies().apply(read.dependency);
    for (Iterator<Product2<Integer, byte[]>> records = read.open(shuffle, context); records.hasNext(); ) {
      take.accept(records.next()._2());
    }
  }
}
