import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.lib.jobcontrol.JobControl;
import org.apache.log4j.Level;
import org.apache.log4j.LogManager;
import org.apache.pig.JVMReuseImpl;
import org.apache.pig.PigRunner;
import org.joda.time.DateTimeZone;

/**
 * Runs Apache Pig's command many times in one JVM, in the folder where it was started.
 *
 * <p>A request is one line: the arguments, each ended by a NUL. A reply is one line: the exit status, then standard
 * output and standard error in Base64, with a space between them.
 */
public final class PigHost {
  private static final int CRASHED = 8;
  private static final int POLL_MILLISECONDS = 3;

  private PigHost() {}

  public static void main(String[] unused) throws IOException, InterruptedException, ReflectiveOperationException {
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    PrintStream replies = System.out;
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    System.setIn(new ByteArrayInputStream(new byte[0]));
    System.setOut(new PrintStream(out, true, "UTF-8"));
    System.setErr(new PrintStream(err, true, "UTF-8"));
    LogManager.getLoggerRepository().setThreshold(Level.WARN);
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      int status = run(line.split("\0"));
      replies.println(status + " " + drain(out) + " " + drain(err));
    }
    // Hadoop leaves threads behind.
    System.exit(0);
  }

  /** Pig keeps much of a script's state in thread locals, so each script gets a new thread. */
  private static int run(String[] arguments) throws IOException, InterruptedException, ReflectiveOperationException {
    AtomicInteger status = new AtomicInteger(CRASHED);
    Thread thread = new Thread(() -> status.set(PigRunner.run(arguments, null).getReturnCode()));
    thread.start();
    while (thread.isAlive()) {
      thread.join(POLL_MILLISECONDS);
      stopFinishedJobControls();
    }
    new JVMReuseImpl().cleanupStaticData();
    // A cached file system would remember a `cd`.
    FileSystem.closeAll();
    DateTimeZone.setDefault(DateTimeZone.UTC);
    return status.get();
  }

  /** Pig looks for finished jobs only every half second, or when the thread that controls them ends. */
  private static void stopFinishedJobControls() throws ReflectiveOperationException {
    Field target = Thread.class.getDeclaredField("target");
    target.setAccessible(true);
    Thread[] threads = new Thread[Thread.activeCount() + 1];
    for (int i = Thread.enumerate(threads) - 1; i >= 0; i--) {
      Object task = target.get(threads[i]);
      if (task instanceof JobControl && ((JobControl) task).allFinished()) {
        ((JobControl) task).stop();
      }
    }
  }

  private static String drain(ByteArrayOutputStream stream) {
    String text = Base64.getEncoder().encodeToString(stream.toByteArray());
    stream.reset();
    return text;
  }
}
