package trotter.spark;

import java.util.HashSet;
import java.util.Set;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;

/** Knows what is still running. Spark ends a job before the tasks that it has told to stop have stopped. */
final class Activity extends SparkListener {
  private final Set<Long> tasks = new HashSet<>();
  private int jobs;

  /** Events come late, so the start of a job is told directly. */
  synchronized void jobStarted() {
    jobs++;
  }

  @Override
  public synchronized void onJobEnd(SparkListenerJobEnd event) {
    jobs--;
    notifyAll();
  }

  @Override
  public synchronized void onTaskStart(SparkListenerTaskStart event) {
    tasks.add(event.taskInfo().taskId());
  }

  @Override
  public synchronized void onTaskEnd(SparkListenerTaskEnd event) {
    tasks.remove(event.taskInfo().taskId());
    notifyAll();
  }

  /** A machine that no longer answers is waited for only once. */
  synchronized void awaitQuiet(long millis) throws InterruptedException {
    long end = System.currentTimeMillis() + millis;
    for (long left = millis; left > 0 && (jobs > 0 || !tasks.isEmpty()); left = end - System.currentTimeMillis()) {
      wait(left);
    }
    jobs = 0;
    tasks.clear();
  }
}
