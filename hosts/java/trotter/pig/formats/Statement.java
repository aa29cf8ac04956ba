package trotter.pig.formats;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.pig.impl.util.UDFContext;
import trotter.pig.Classes;
import trotter.pig.Context;
import trotter.pig.Reports;
import trotter.wire.Decoder;
import trotter.wire.Failure;

/** One LOAD or STORE, with a context of its own, which starts as the active one and as a front end's. */
final class Statement {
  final String className;
  final String signature;
  final String location;
  final Path base;
  final Context context;
  private final List<String> options;
  private final JobID jobId;

  Statement(Decoder in) throws Exception {
    in.enter();
    className = (String) Classes.target(in).get(2);
    options = in.list();
    signature = in.text();
    jobId = JobID.forName(signature);
    location = in.text();
    String folder = in.text();
    base = folder.startsWith("/") ? new Path("file", "", folder) : new Path(folder);
    Map<String, String> properties = in.properties();
    context = Context.task(properties, in.read());
    Configuration conf = context.conf;
    for (String key : new String[] {"job.application.attempt.id", "task.id", "task.attempt.id"}) {
      conf.unset("mapreduce." + key);
    }
    conf.set("mapreduce.job.id", signature);
    PlainFiles.use(conf, base);
  }

  /** A new instance of the class. `role` is what the statement needs it to be. */
  <T> T instantiate(Class<T> type, String role) throws Exception {
    Object instance = Classes.instantiate(className, options);
    if (type.isInstance(instance)) return type.cast(instance);
    throw new Failure("function-failed", "it is not a " + role + ", since it does not derive from " + type.getSimpleName());
  }

  /** A job with a copy of the configuration, which the UDFContext then also gives. */
  Job newJob() throws IOException {
    Job job = Job.getInstance(context.conf);
    job.setJobID(jobId);
    UDFContext.getUDFContext().addJobConf(job.getConfiguration());
    return job;
  }

  /** Each attempt has a number of its own, so a task that runs again never meets its earlier files. */
  TaskAttemptID attempt(TaskType type, int task) {
    return new TaskAttemptID(new TaskID(jobId, type, task), ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE));
  }

  /** Makes the context that of a task, for the jobs that are made afterwards. */
  void enter(TaskAttemptID attempt) {
    Configuration conf = context.conf;
    conf.setInt("mapreduce.job.application.attempt.id", 0);
    conf.set("mapreduce.task.id", attempt.getTaskID().toString());
    conf.set("mapreduce.task.attempt.id", attempt.toString());
    conf.setInt("mapreduce.task.partition", attempt.getTaskID().getId());
    conf.setBoolean("mapreduce.task.ismap", attempt.getTaskType() == TaskType.MAP);
  }

  static TaskAttemptContext taskOf(Job job, TaskAttemptID attempt) {
    return new TaskAttemptContextImpl(job.getConfiguration(), attempt, new Counters());
  }

  private static final class Counters extends StatusReporter {
    @Override
    public Counter getCounter(Enum<?> name) {
      return Reports.INSTANCE.getCounter(name);
    }

    @Override
    public Counter getCounter(String group, String name) {
      return Reports.INSTANCE.getCounter(group, name);
    }

    @Override
    public void progress() {}

    @Override
    public float getProgress() {
      return 0;
    }

    @Override
    public void setStatus(String status) {}
  }
}
