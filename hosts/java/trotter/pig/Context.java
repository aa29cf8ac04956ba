package trotter.pig;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.util.Collection;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigMapReduce;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.util.UDFContext;
import trotter.site.Site;

/** The UDFContext and the job's configuration for one use of a function, a loader or a storer. */
public final class Context {
  private static final String CODECS = "io.compression.codecs";

  public final Configuration conf;
  private final UDFContext udfContext;
  private final boolean isTask;

  private Context(Map<String, String> properties, boolean isTask) {
    this.isTask = isTask;
    conf = Site.with(properties);
    // As in Pig's local mode, the site's default does not count unless the run has taken it up.
    if (!properties.containsKey("fs.defaultFS") && !properties.containsKey("fs.default.name")) {
      conf.set("fs.defaultFS", "file:///");
    }
    conf.setClassLoader(Classes.loader());
    if (!properties.containsKey(CODECS)) dropAbsentCodecs();
    UDFContext.staticDataCleanup();
    udfContext = UDFContext.getUDFContext();
    Properties client = new Properties();
    client.putAll(System.getProperties());
    client.putAll(properties);
    udfContext.setClientSystemProps(client);
    for (String prefix : properties.getOrDefault("udf.import.list", "").split(":")) {
      String dotted = prefix.endsWith(".") ? prefix : prefix + ".";
      if (!prefix.isEmpty() && !PigContext.getPackageImportList().contains(dotted)) {
        PigContext.getPackageImportList().add(1, dotted);
      }
    }
    udfContext.addJobConf(conf);
  }

  /** The site may list codecs whose jars only its own Hadoop has, and Hadoop would then read no text at all. */
  private void dropAbsentCodecs() {
    Collection<String> codecs = conf.getTrimmedStringCollection(CODECS);
    if (codecs.removeIf(name -> conf.getClassByNameOrNull(name) == null)) conf.set(CODECS, String.join(",", codecs));
  }

  /** A new context for planning, which is now the active one. */
  public static Context frontEnd(Map<String, String> properties) {
    Context context = new Context(properties, false);
    context.activate();
    return context;
  }

  /** A new context for a task, which is now the active one. `state` is null, or what `state()` gave. */
  @SuppressWarnings({"unchecked", "rawtypes"})
  public static Context task(Map<String, String> properties, Object state) throws Exception {
    Context context = new Context(properties, true);
    int task = Integer.parseInt(properties.getOrDefault("trotter.task", "0"));
    // UDFContext.isFrontend looks for the first two.
    context.conf.set("mapreduce.job.application.attempt.id", "1");
    context.conf.set("mapreduce.task.id", "task_local1_0001_m_" + task);
    context.conf.set("mapreduce.task.attempt.id", "attempt_local1_0001_m_" + task + "_0");
    context.conf.setInt("mapreduce.task.partition", task);
    context.conf.setInt("mapreduce.task.index", task);
    if (state != null) {
      try (ObjectInputStream in = new UsersObjects(new ByteArrayInputStream((byte[]) state))) {
        context.udfContext.getUdfConfs().putAll((Map) in.readObject());
      }
    }
    context.activate();
    return context;
  }

  /** Uses take turns on one thread, so each request must first make its own context the active one. */
  public void activate() {
    UDFContext.setUdfContext(udfContext);
    if (!isTask) return;
    PigMapReduce.sJobConfInternal.set(conf);
    Reports.install();
  }

  /** What has been stored in the UDFContext. */
  public byte[] state() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(udfContext.getUdfConfs());
    }
    return bytes.toByteArray();
  }

  private static final class UsersObjects extends ObjectInputStream {
    UsersObjects(InputStream in) throws IOException {
      super(in);
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass type) throws IOException, ClassNotFoundException {
      try {
        return Class.forName(type.getName(), false, Classes.loader());
      } catch (ClassNotFoundException primitive) {
        return super.resolveClass(type);
      }
    }
  }
}
