package trotter.spark;

import java.io.IOException;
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
  private Application application;

  public static void main(String[] args) throws IOException {
    Server.serve(Model.PLAIN, new Driver(), Driver::explain);
    System.exit(0);
  }

  private static Failure explain(Throwable error) {
    String[] lines = String.valueOf(error.getMessage() == null ? error : error.getMessage()).split("\n");
    return new Failure("spark-failed", "Spark: " + lines[0]);
  }

  @Override
  public void handle(String request, Decoder in, Encoder out) throws Exception {
    switch (request) {
      case "start":
        start(in);
        break;
      case "slots":
        out.write(application.slots());
        break;
      case "submit":
        submit(in);
        break;
      case "await":
        out.write(application.await(in.integer()));
        for (byte[] outcome : application.outcomesAfter(in.integer())) out.write(outcome);
        break;
      case "cancel":
        application.cancel();
        break;
      case "fetch":
        for (byte[] record : application.fetch(in.list(), reads(in.list()))) out.write(record);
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
    for (Map.Entry<String, String> usual : in.properties().entrySet()) conf.setIfMissing(usual.getKey(), usual.getValue());
    application = new Application(conf, new Luggage(in.text(), (Boolean) in.read(), in.text()));
    application.ship(in.list());
  }

  private void submit(Decoder in) throws IOException {
    int id = in.integer();
    byte[] description = (byte[]) in.read();
    application.ship(in.list());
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
