package trotter.pig;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.counters.GenericCounter;
import org.apache.pig.backend.hadoop.executionengine.TaskContext;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PigLogger;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PigProgressable;
import org.apache.pig.tools.pigstats.PigStatusReporter;

/** Takes the warnings, counters and progress of users' code. Only warnings reach Trotter. */
public final class Reports extends TaskContext<Object> implements PigLogger, PigProgressable {
  public static final Reports INSTANCE = new Reports();
  /** A message often holds the input, so there could be one for each row. */
  private static final int MAX_MESSAGES = 10;

  private final Map<String, String> shown = new LinkedHashMap<>();
  private final Map<String, Counter> counters = new LinkedHashMap<>();
  private Map<String, Integer> warnings = new LinkedHashMap<>();

  private Reports() {}

  static void install() {
    PigStatusReporter.getInstance().setContext(INSTANCE);
    PhysicalOperator.setPigLogger(INSTANCE);
  }

  /** How often each has been given since the last call. */
  public synchronized Map<String, Integer> takeWarnings() {
    Map<String, Integer> taken = warnings;
    warnings = new LinkedHashMap<>();
    return taken;
  }

  @Override
  @SuppressWarnings("rawtypes")
  public synchronized void warn(Object source, String message, Enum kind) {
    String text = String.valueOf(message);
    if (shown.size() < MAX_MESSAGES) shown.put(text, text);
    warnings.merge(shown.getOrDefault(text, String.valueOf(kind)), 1, Integer::sum);
  }

  @Override
  public Object get() {
    return null;
  }

  @Override
  public Counter getCounter(Enum<?> name) {
    return getCounter(name.getDeclaringClass().getName(), name.name());
  }

  @Override
  public synchronized Counter getCounter(String group, String name) {
    return counters.computeIfAbsent(group + '\n' + name, key -> new GenericCounter(name, name));
  }

  @Override
  public boolean incrCounter(Enum<?> name, long amount) {
    getCounter(name).increment(amount);
    return true;
  }

  @Override
  public boolean incrCounter(String group, String name, long amount) {
    getCounter(group, name).increment(amount);
    return true;
  }

  @Override
  public void progress(String message) {}
}
