package formats;

import java.io.*;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.pig.*;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigSplit;
import org.apache.pig.builtin.*;
import org.apache.pig.data.*;
import org.apache.pig.impl.util.*;
import org.apache.pig.piggybank.storage.RegExLoader;

public class Loaders {
  /** Adds the file's name to each record. */
  public static class Named extends PigStorage {
    private String file;

    public Named(String delimiter) {
      super(delimiter);
    }

    @Override
    public void prepareToRead(RecordReader reader, PigSplit split) {
      super.prepareToRead(reader, split);
      file = ((FileSplit) split.getWrappedSplit()).getPath().getName();
    }

    @Override
    public Tuple getNext() throws IOException {
      Tuple record = super.getNext();
      if (record == null) return null;
      if (String.valueOf(record.get(0)).equals("bad")) throw new IOException("a bad record");
      record.append(file);
      return record;
    }
  }

  public static class Pairs extends RegExLoader {
    @Override
    public Pattern getPattern() {
      return Pattern.compile("(\\w+)=(\\d+)");
    }
  }

  /** Gives each line's length as four bytes, twice. */
  public static class Binary extends TextLoader {
    @Override
    public Tuple getNext() throws IOException {
      Tuple line = super.getNext();
      if (line == null) return null;
      byte[] length = ByteBuffer.allocate(4).putInt(((DataByteArray) line.get(0)).size()).array();
      return TupleFactory.getInstance().newTuple(Collections.nCopies(2, new DataByteArray(length)));
    }

    @Override
    public LoadCaster getLoadCaster() {
      return new Utf8StorageConverter() {
        @Override
        public Integer bytesToInteger(byte[] bytes) {
          return ByteBuffer.wrap(bytes).getInt();
        }
      };
    }
  }

  public static class Hundred extends InputSplit implements Writable {
    int first;

    public long getLength() { return 0; }
    public String[] getLocations() { return new String[0]; }
    public void write(DataOutput out) throws IOException { out.writeInt(first); }
    public void readFields(DataInput in) throws IOException { first = in.readInt(); }
  }

  public static class Counting extends RecordReader<Object, Integer> {
    private int at;
    private int last;

    public void initialize(InputSplit split, TaskAttemptContext task) {
      at = ((Hundred) split).first - 1;
      last = at + 100;
    }

    public boolean nextKeyValue() { return ++at <= last; }
    public Object getCurrentKey() { return null; }
    public Integer getCurrentValue() { return at; }
    public float getProgress() { return 0; }
    public void close() {}
  }

  /** Reads `count://N`, which is no file, and passes a word from the front end to its tasks. */
  public static class Numbers extends LoadFunc implements LoadMetadata {
    private String signature;
    private Counting reader;

    private Properties stored() {
      return UDFContext.getUDFContext().getUDFProperties(getClass(), new String[] {signature});
    }

    public String relativeToAbsolutePath(String location, Path folder) { return location; }
    public void setUDFContextSignature(String signature) { this.signature = signature; }
    public void prepareToRead(RecordReader reader, PigSplit split) { this.reader = (Counting) reader; }
    public ResourceStatistics getStatistics(String location, Job job) { return null; }
    public String[] getPartitionKeys(String location, Job job) { return null; }
    public void setPartitionFilter(Expression filter) {}

    public ResourceSchema getSchema(String location, Job job) throws IOException {
      stored().setProperty("word", "front");
      return new ResourceSchema(Utils.getSchemaFromString("n:long, word:chararray"));
    }

    public void setLocation(String location, Job job) {
      job.getConfiguration().set("count", location.substring("count://".length()));
      if (UDFContext.getUDFContext().isFrontend()) stored().setProperty("more", "end");
    }

    public InputFormat<Object, Integer> getInputFormat() {
      return new InputFormat<Object, Integer>() {
        public List<InputSplit> getSplits(JobContext job) {
          List<InputSplit> splits = new ArrayList<>();
          for (int first = 0; first < job.getConfiguration().getInt("count", 0); first += 100) {
            Hundred split = new Hundred();
            split.first = first;
            splits.add(split);
          }
          return splits;
        }

        public RecordReader<Object, Integer> createRecordReader(InputSplit split, TaskAttemptContext task) {
          return new Counting();
        }
      };
    }

    public Tuple getNext() {
      if (!reader.nextKeyValue()) return null;
      String word = stored().getProperty("word") + stored().getProperty("more");
      return TupleFactory.getInstance().newTuple(Arrays.asList((long) reader.getCurrentValue(), word));
    }
  }
}
