package trotter.pig.formats;

import java.io.IOException;
import java.lang.reflect.Modifier;
import java.net.URI;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileAlreadyExistsException;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.pig.OverwritableStoreFunc;
import org.apache.pig.ResourceSchema;
import org.apache.pig.StoreFunc;
import org.apache.pig.StoreFuncInterface;
import org.apache.pig.StoreMetadata;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import trotter.wire.Encoder;
import trotter.wire.Failure;

/** What a storer does before and after its tasks. As in Pig, each step has a new instance. */
final class Storing {
  private Storing() {}

  static StoreFuncInterface storerOf(Statement statement) throws Exception {
    StoreFuncInterface storer = statement.instantiate(StoreFuncInterface.class, "storer");
    storer.setStoreFuncUDFContextSignature(statement.signature);
    return storer;
  }

  static void describe(Statement statement, Schema schema, Encoder out) throws Exception {
    StoreFuncInterface storer = storerOf(statement);
    String absolute = storer.relToAbsPathForStoreLocation(statement.location, statement.base);
    String location = absolute == null ? statement.location : absolute;
    if (schema != null) storer.checkSchema(new ResourceSchema(schema));
    Job job = statement.newJob();
    storer.setStoreLocation(location, job);
    out.write(location);
    out.write(localFolderOf(job, statement.base));
    out.write(storer instanceof OverwritableStoreFunc && ((OverwritableStoreFunc) storer).shouldOverwrite());
    out.write(statement.context.state());
  }

  static void step(Statement statement, String step, Schema schema) throws Exception {
    StoreFuncInterface storer = storerOf(statement);
    String location = statement.location;
    Job job = statement.newJob();
    storer.setStoreLocation(location, job);
    OutputFormat<?, ?> format = storer.getOutputFormat();
    switch (step) {
      case "check":
        check(format, job);
        break;
      case "start":
        committerOf(format, statement, job).setupJob(job);
        break;
      case "commit":
        committerOf(format, statement, job).commitJob(job);
        if (storer instanceof StoreMetadata && schema != null) {
          ((StoreMetadata) storer).storeSchema(new ResourceSchema(schema), location, job);
        }
        break;
      case "succeed":
        if (cleansUpOnSuccess(storer)) storer.cleanupOnSuccess(location, job);
        break;
      default:
        try {
          committerOf(format, statement, job).abortJob(job, JobStatus.State.FAILED);
        } finally {
          if (!inheritsDeletion(storer) || FileOutputFormat.getOutputPath(job) != null) storer.cleanupOnFailure(location, job);
        }
    }
  }

  private static String localFolderOf(Job job, Path base) {
    Path folder = FileOutputFormat.getOutputPath(job);
    URI uri = folder == null ? null : new Path(base, folder).toUri();
    return uri != null && "file".equals(uri.getScheme()) ? uri.getPath() : null;
  }

  private static void check(OutputFormat<?, ?> format, Job job) throws IOException, InterruptedException {
    try {
      format.checkOutputSpecs(job);
    } catch (FileAlreadyExistsException taken) {
      throw new Failure("output-exists", taken.getMessage(), "to replace it, remove it with rmf before the STORE");
    }
  }

  private static OutputCommitter committerOf(OutputFormat<?, ?> format, Statement statement, Job job)
      throws IOException, InterruptedException {
    return format.getOutputCommitter(Statement.taskOf(job, statement.attempt(TaskType.MAP, 0)));
  }

  /** A class that was compiled before Pig 0.11 lacks the method. */
  private static boolean cleansUpOnSuccess(StoreFuncInterface storer) throws NoSuchMethodException {
    return !Modifier.isAbstract(storer.getClass().getMethod("cleanupOnSuccess", String.class, Job.class).getModifiers());
  }

  /** StoreFunc's own method deletes the location as a path, even where it only names a table. */
  private static boolean inheritsDeletion(StoreFuncInterface storer) throws NoSuchMethodException {
    return storer.getClass().getMethod("cleanupOnFailure", String.class, Job.class).getDeclaringClass() == StoreFunc.class;
  }
}
