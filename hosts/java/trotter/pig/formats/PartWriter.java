package trotter.pig.formats;

import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.pig.StoreFuncInterface;
import org.apache.pig.data.Tuple;
import trotter.pig.Errors;
import trotter.pig.PigModel;
import trotter.pig.Reports;
import trotter.wire.Decoder;
import trotter.wire.Failure;

/** One attempt at one task of a storer. */
final class PartWriter {
  private final Statement statement;
  private final StoreFuncInterface storer;
  private final TaskAttemptContext task;
  private final OutputCommitter committer;
  private final RecordWriter<?, ?> writer;
  /** Where the attempt's files are until it commits, or null. */
  private final Path work;

  /** The name is such as `part-r-00000`. */
  PartWriter(Statement statement, String name) throws Exception {
    this.statement = statement;
    String[] words = name.split("-");
    TaskType type = words[1].equals("m") ? TaskType.MAP : TaskType.REDUCE;
    TaskAttemptID attempt = statement.attempt(type, Integer.parseInt(words[2]));
    statement.enter(attempt);
    storer = Storing.storerOf(statement);
    Job job = statement.newJob();
    storer.setStoreLocation(statement.location, job);
    task = Statement.taskOf(job, attempt);
    OutputFormat<?, ?> format = storer.getOutputFormat();
    committer = format.getOutputCommitter(task);
    work = committer instanceof FileOutputCommitter ? ((FileOutputCommitter) committer).getWorkPath() : null;
    if (work != null) task.getConfiguration().set("mapreduce.task.output.dir", work.toString());
    committer.setupTask(task);
    writer = format.getRecordWriter(task);
    storer.prepareToWrite(writer);
  }

  void write(int count, Decoder in) {
    statement.context.activate();
    int index = 0;
    try {
      for (; index < count; index++) storer.putNext((Tuple) in.read(PigModel.INSTANCE));
    } catch (Throwable error) {
      throw abort(error).inCall(index);
    }
    // A STORE has no part in the job's report, and a function would be blamed for them.
    Reports.INSTANCE.takeWarnings().keySet().forEach(text -> System.err.println(statement.className + " warned: " + text));
  }

  /** Gives the number of bytes in its files. */
  long commit() {
    statement.context.activate();
    try {
      writer.close(task);
      FileSystem files = work == null ? null : work.getFileSystem(task.getConfiguration());
      long bytes = files != null && files.exists(work) ? files.getContentSummary(work).getLength() : 0;
      if (committer.needsTaskCommit(task)) committer.commitTask(task);
      return bytes;
    } catch (Throwable error) {
      throw abort(error);
    }
  }

  private Failure abort(Throwable cause) {
    try {
      committer.abortTask(task);
    } catch (IOException | RuntimeException ignored) {
      // The cause matters more, and the job's own abort follows.
    }
    return Errors.explain(cause);
  }
}
