package formats;

import java.io.*;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.apache.pig.*;
import org.apache.pig.builtin.PigStorage;
import org.apache.pig.data.Tuple;

public class Storers {
  public static class Picky extends PigStorage {
    public Picky(String delimiter, String options) {
      super(delimiter, options);
    }

    @Override
    public void putNext(Tuple row) throws IOException {
      if (String.valueOf(row.get(0)).equals("bad")) throw new IOException("a bad row");
      super.putNext(row);
    }
  }

  /** Writes no output files, and notes each call in the file `calls`. */
  public static class Table extends StoreFunc {
    public String relToAbsPathForStoreLocation(String location, Path folder) { return location; }
    public void setStoreLocation(String location, Job job) {}
    public void prepareToWrite(RecordWriter writer) {}
    public void checkSchema(ResourceSchema schema) { note("schema " + schema); }
    public void cleanupOnSuccess(String location, Job job) { note("success " + location); }
    public void cleanupOnFailure(String location, Job job) { note("failure " + location); }

    public void putNext(Tuple row) throws IOException {
      if (row.get(0).equals("bad")) throw new IOException("a bad row");
      note("row " + row);
    }

    public OutputFormat<Object, Object> getOutputFormat() {
      return new NullOutputFormat<Object, Object>() {
        public OutputCommitter getOutputCommitter(TaskAttemptContext task) {
          return new OutputCommitter() {
            public void setupJob(JobContext job) { note("setupJob"); }
            public void commitJob(JobContext job) { note("commitJob"); }
            public void abortJob(JobContext job, JobStatus.State state) { note("abortJob"); }
            public void setupTask(TaskAttemptContext task) { note("setupTask"); }
            public boolean needsTaskCommit(TaskAttemptContext task) { return true; }
            public void commitTask(TaskAttemptContext task) { note("commitTask"); }
            public void abortTask(TaskAttemptContext task) { note("abortTask"); }
          };
        }
      };
    }

    private static void note(String call) {
      try (Writer calls = new FileWriter("calls", true)) {
        calls.write(call + "\n");
      } catch (IOException error) {
        throw new UncheckedIOException(error);
      }
    }
  }
}
