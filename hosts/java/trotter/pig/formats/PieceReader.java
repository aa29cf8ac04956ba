package trotter.pig.formats;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.pig.LoadFunc;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigSplit;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import trotter.pig.Errors;
import trotter.pig.Reports;
import trotter.wire.Encoder;
import trotter.wire.Tag;

/** One instance of a loader over the splits of one piece. */
final class PieceReader {
  private static final int BATCH_BYTES = 1 << 17;

  private final Statement statement;
  private final LoadFunc loader;
  private final InputFormat<?, ?> format;
  private final TaskAttemptContext task;
  private final PigSplit piece;
  private final OwnCaster caster;
  /** The fields that the script never reads are sent as null. Null if it reads them all. */
  private final BitSet needed;
  private int current = -1;
  private long records;
  private RecordReader<?, ?> reader;

  PieceReader(Statement statement, List<Object> plain, Schema casts, List<Integer> fields) throws Exception {
    this.statement = statement;
    int number = (Integer) plain.get(0);
    TaskAttemptID attempt = statement.attempt(TaskType.MAP, number);
    statement.enter(attempt);
    loader = Loading.loaderOf(statement);
    Job job = statement.newJob();
    loader.setLocation(statement.location, job);
    task = Statement.taskOf(job, attempt);
    format = loader.getInputFormat();
    piece = new PigSplit(Splits.fromWire((List<?>) plain.get(1), job.getConfiguration()), 0, new ArrayList<>(), number);
    piece.setConf(job.getConfiguration());
    caster = OwnCaster.of(loader, casts);
    needed = fields == null ? null : new BitSet();
    if (fields != null) fields.forEach(needed::set);
  }

  /** Writes a batch of records, null, whether it is the last batch, and the warnings. */
  void read(Encoder out) throws IOException {
    statement.context.activate();
    boolean isLast = false;
    try {
      while (!isLast && out.length() < BATCH_BYTES) {
        Tuple record = reader == null ? null : loader.getNext();
        if (record == null) isLast = !openNext();
        else write(record, out);
      }
    } catch (Throwable error) {
      abandon();
      String name = Splits.nameOf(piece.getWrappedSplit(), statement.location);
      throw Errors.explain(error).noting("it was reading " + name + ", and had given " + records + " of its records");
    }
    out.write(null);
    out.write(isLast);
    out.write(Reports.INSTANCE.takeWarnings());
  }

  void abandon() {
    try {
      close();
    } catch (IOException | RuntimeException ignored) {
      // Nothing more of it is read.
    }
  }

  private void write(Tuple record, Encoder out) throws IOException {
    int width = record.size();
    out.head(Tag.TUPLE, width);
    for (int index = 0; index < width; index++) {
      Object value = needed == null || needed.get(index) ? record.get(index) : null;
      out.write(caster == null ? value : caster.cast(value, index));
    }
    records++;
  }

  private boolean openNext() throws IOException, InterruptedException {
    close();
    if (current + 1 == piece.getNumPaths()) return false;
    piece.setCurrentIdx(++current);
    records = 0;
    InputSplit split = piece.getWrappedSplit();
    reader = format.createRecordReader(split, task);
    reader.initialize(split, task);
    loader.prepareToRead(reader, piece);
    return true;
  }

  private void close() throws IOException {
    RecordReader<?, ?> open = reader;
    reader = null;
    if (open != null) open.close();
  }
}
