package trotter.pig.formats;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.InvalidInputException;
import org.apache.pig.CollectableLoadFunc;
import org.apache.pig.IndexableLoadFunc;
import org.apache.pig.LoadFunc;
import org.apache.pig.LoadMetadata;
import org.apache.pig.OrderedLoadFunc;
import org.apache.pig.ResourceSchema;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.impl.util.ObjectSerializer;
import org.apache.pig.impl.util.UDFContext;
import org.apache.pig.impl.util.Utils;
import trotter.pig.Schemas;
import trotter.wire.Encoder;
import trotter.wire.Failure;

/** What a loader does before its tasks. */
final class Loading {
  /** Hadoop's block size for local files. */
  private static final long PIECE_BYTES = 32 << 20;

  private Loading() {}

  /** A new loader. It finds the AS clause in the configuration, where `describe` has kept one. */
  static LoadFunc loaderOf(Statement statement) throws Exception {
    kept().forEach((key, value) -> statement.context.conf.set((String) key, (String) value));
    LoadFunc loader = statement.instantiate(LoadFunc.class, "loader");
    loader.setUDFContextSignature(statement.signature);
    return loader;
  }

  static void describe(Statement statement, Schema declared, Encoder out) throws Exception {
    if (declared != null) kept().put(Utils.getScriptSchemaKey(statement.signature), ObjectSerializer.serialize(declared));
    LoadFunc loader = loaderOf(statement);
    String absolute = loader.relativeToAbsolutePath(statement.location, statement.base);
    String location = absolute == null ? statement.location : absolute;
    ResourceSchema own = loader instanceof LoadMetadata ? ((LoadMetadata) loader).getSchema(location, statement.newJob()) : null;
    out.write(location);
    out.write(own == null || own.getFields() == null ? null : Schemas.toWire(Schema.getPigSchema(own)));
    out.write(statement.context.state());
  }

  static void list(Statement statement, Encoder out) throws Exception {
    LoadFunc loader = loaderOf(statement);
    Job job = statement.newJob();
    loader.setLocation(statement.location, job);
    InputFormat<?, ?> format = loader.getInputFormat();
    List<InputSplit> splits;
    try {
      splits = format.getSplits(job);
    } catch (InvalidInputException missing) {
      throw new Failure("input-not-found", "an input of " + statement.className + " is missing", missing.getMessage().trim());
    }
    List<Object> pieces = new ArrayList<>();
    Configuration conf = job.getConfiguration();
    for (List<InputSplit> group : combine(splits, combinedBytes(loader, conf))) {
      long size = 0;
      for (InputSplit split : group) size += split.getLength();
      String first = Splits.nameOf(group.get(0), statement.location);
      boolean isOne = first.equals(Splits.nameOf(group.get(group.size() - 1), statement.location));
      String name = isOne ? first : statement.location.replaceFirst("^file:/+", "/");
      pieces.add(Arrays.asList(name, size, Arrays.asList(pieces.size(), Splits.toWire(group, conf))));
    }
    out.write(pieces);
    out.write(statement.context.state());
  }

  private static Properties kept() {
    return UDFContext.getUDFContext().getUDFProperties(Loading.class);
  }

  private static long combinedBytes(LoadFunc loader, Configuration conf) {
    boolean needsOrder = loader instanceof IndexableLoadFunc || (loader instanceof CollectableLoadFunc && loader instanceof OrderedLoadFunc);
    boolean isOff = !conf.getBoolean("pig.splitCombination", true) || conf.getBoolean("pig.noSplitCombination", false);
    return needsOrder || isOff ? 0 : conf.getLong("pig.maxCombinedSplitSize", PIECE_BYTES);
  }

  /** As in Pig, one instance of the loader reads several small files, and is given no empty one. */
  private static List<List<InputSplit>> combine(List<InputSplit> splits, long limit) throws IOException, InterruptedException {
    List<List<InputSplit>> groups = new ArrayList<>();
    long room = 0;
    for (InputSplit split : splits) {
      boolean combines = limit > 0 && split instanceof FileSplit;
      long length = split.getLength();
      if (combines && length == 0) continue;
      if (!combines || length > room) {
        groups.add(new ArrayList<>());
        room = combines ? limit : 0;
      }
      groups.get(groups.size() - 1).add(split);
      room -= Math.max(length, 0);
    }
    return groups;
  }
}
