package trotter.spark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;
import trotter.wire.Decoder;
import trotter.wire.Encoder;
import trotter.wire.Failure;
import trotter.wire.Model;
import trotter.wire.Server;

/** The main class that spark-submit runs. It answers the requests of src/engines/spark/. */
public final class Driver implements Server.Handler {
  private static final int MAX_CAUSES = 16;
  private static final int MAX_NOTES = 12;
  /** Spark's own least allowance beside an executor's heap. */
  private static final long OVERHEAD_MB = 384;

  private Application application;

  public static void main(String[] args) throws IOException {
    Server.serve(Model.PLAIN, new Driver(), Driver::explain);
    System.exit(0);
  }

  /** Spark wraps a cause in several others, and puts stack traces in their messages. */
  private static Failure explain(Throwable error) {
    Throwable cause = error;
    for (int depth = 0; depth < MAX_CAUSES && cause.getCause() != null; depth++) cause = cause.getCause();
    String message = cause.getMessage() == null || cause instanceof Error ? cause.toString() : cause.getMessage();
    List<String> lines = new ArrayList<>();
    for (String line : message.replaceFirst("^Job aborted.*, most recent failure: ", "").split("\n")) {
      if (!line.matches("\\s*(at .*|\\.\\.\\. \\d+ more|Driver stacktrace:)?\\s*")) lines.add(line);
    }
    String first = lines.isEmpty() ? cause.getClass().getName() : lines.remove(0);
    return new Failure("spark-failed", "Spark: " + first, lines.stream().limit(MAX_NOTES).toArray(String[]::new));
  }

  @Override
  public void handle(String request, Decoder in, Encoder out) throws Exception {
    switch (request) {
      case "start":
        start(in);
        break;
      case "stopped":
        out.write(application.isStopped());
        break;
      case "size":
        out.write(application.executors());
        out.write(application.slots());
        out.write(application.growsOnDemand());
        break;
      case "ship":
        application.ship(in.properties());
        break;
      case "submit":
        submit(in);
        break;
      case "fetch":
        application.fetch(in.list(), reads(in.list()));
        break;
      case "await":
        boolean hasEnded = application.await(in.integer());
        out.write(hasEnded);
        out.write(application.executors());
        for (byte[] news : application.takeNews(hasEnded)) out.write(news);
        break;
      case "halt":
        application.halt();
        break;
      case "release":
        for (int stage : in.<Integer>list()) application.release(stage);
        break;
      case "stop":
        application.stop();
        break;
      default:
        throw new IllegalArgumentException("unknown request " + request);
    }
  }

  private void start(Decoder in) throws IOException {
    SparkConf conf = new SparkConf();
    for (Map.Entry<String, String> setting : in.properties().entrySet()) conf.set(setting.getKey(), setting.getValue());
    // Node's memory is outside the executor's heap.
    long overhead = OVERHEAD_MB + (long) in.integer() * conf.getInt("spark.executor.cores", 1);
    conf.setIfMissing("spark.executor.memoryOverhead", overhead + "m");
    // Records are compact already.
    conf.setIfMissing("spark.shuffle.compress", "false");
    // The JVMs only move bytes, so Java's optimising compiler would take more time than it saves.
    conf.setIfMissing("spark.executor.defaultJavaOptions", "-XX:TieredStopAtLevel=1");
    conf.setIfMissing("spark.log.level", "WARN");
    application = new Application(conf, new Luggage(in.text(), (Boolean) in.read(), in.text()));
  }

  private void submit(Decoder in) throws IOException {
    int id = in.integer();
    byte[] description = (byte[]) in.read();
    int partitions = in.integer();
    List<Integer> sources = in.list();
    Read[] broadcasts = reads(in.list());
    Work[] tasks = new Work[in.enter()];
    for (int index = 0; index < tasks.length; index++) {
      in.enter();
      tasks[index] = new Work(index, (byte[]) in.read(), reads(in.list()), in.<String>list().toArray(new String[0]));
    }
    application.submit(id, description, partitions, sources, broadcasts, tasks);
  }

  private static Read[] reads(List<List<Integer>> encoded) {
    return encoded.stream()
        .map(read -> new Read(read.get(0), read.stream().skip(1).mapToInt(Integer::intValue).toArray()))
        .toArray(Read[]::new);
  }
}
