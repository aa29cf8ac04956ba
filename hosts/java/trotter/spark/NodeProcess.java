package trotter.spark;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Deque;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import scala.Tuple2;

/** A Node process on an executor. It runs one task at a time, and keeps its optimised code between them. */
final class NodeProcess {
  // A frame is a label, a length and bytes. A label from 0 up is the number of a read, or a partition.
  static final int STAGE = -1;
  static final int END_OF_BROADCASTS = -2;
  static final int RUN = -3;
  private static final int OUTCOME = -4;
  private static final int RETRY = -5;

  /** Moves the pipes out of the way of users' code, and kills Node if the executor dies first. */
  private static final String WATCHER =
      "(while kill -0 $PPID && kill -0 $$; do sleep 1; done; kill -0 $PPID || kill -s KILL $$)"
          + " </dev/null >/dev/null 2>&1 &\n"
          + "exec \"$@\" 3<&0 4>&1 >&2 </dev/null";

  private static final int BUFFER_BYTES = 1 << 16;
  private static final long KILL_CHECK_MILLIS = 200;
  private static final Deque<NodeProcess> IDLE = new ConcurrentLinkedDeque<>();
  private static final Timer TIMER = new Timer("trotter-kill-check", true);

  private final Process process;
  private final DataOutputStream out;
  private final DataInputStream in;
  private final ErrorTail errors;
  private int stage = -1;
  private volatile boolean isBusy;

  private NodeProcess(Luggage luggage) throws IOException {
    ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-c", WATCHER, "sh");
    builder.command().addAll(luggage.command());
    process = builder.start();
    errors = new ErrorTail(process);
    errors.start();
    out = new DataOutputStream(new BufferedOutputStream(process.getOutputStream(), BUFFER_BYTES));
    in = new DataInputStream(new BufferedInputStream(process.getInputStream(), BUFFER_BYTES));
  }

  /** One that is the task's until it ends. */
  static NodeProcess lease(Luggage luggage, TaskContext context) {
    try {
      luggage.unpack();
      NodeProcess node = IDLE.pollFirst();
      while (node != null && !node.process.isAlive()) node = IDLE.pollFirst();
      return (node == null ? new NodeProcess(luggage) : node).serve(context);
    } catch (IOException error) {
      throw new UncheckedIOException("Node could not be started on an executor", error);
    }
  }

  private NodeProcess serve(TaskContext context) {
    isBusy = true;
    // A thread that waits on a pipe cannot be interrupted.
    TimerTask check =
        new TimerTask() {
          @Override
          public void run() {
            if (context.isInterrupted() && isBusy) process.destroyForcibly();
          }
        };
    TIMER.schedule(check, KILL_CHECK_MILLIS, KILL_CHECK_MILLIS);
    TaskCompletionListener release =
        ended -> {
          check.cancel();
          if (isBusy || context.isInterrupted()) kill();
          else IDLE.addFirst(this);
        };
    context.addTaskCompletionListener(release);
    return this;
  }

  /** Tells whether it had another stage until now. */
  boolean changeStage(int id) {
    boolean differs = stage != id;
    stage = id;
    return differs;
  }

  void send(int label, byte[] bytes) {
    try {
      out.writeInt(label);
      out.writeInt(bytes.length);
      out.write(bytes);
      if (label == RUN) out.flush();
    } catch (IOException error) {
      throw ended(error);
    }
  }

  Iterator<Tuple2<Integer, byte[]>> records(Consumer<byte[]> takeOutcome) {
    return new Iterator<Tuple2<Integer, byte[]>>() {
      private Tuple2<Integer, byte[]> ahead = receive(takeOutcome);

      @Override
      public boolean hasNext() {
        return ahead != null;
      }

      @Override
      public Tuple2<Integer, byte[]> next() {
        Tuple2<Integer, byte[]> record = ahead;
        if (record == null) throw new NoSuchElementException();
        ahead = receive(takeOutcome);
        return record;
      }
    };
  }

  /** Gives null after the last record. */
  private Tuple2<Integer, byte[]> receive(Consumer<byte[]> takeOutcome) {
    try {
      int label = in.readInt();
      byte[] bytes = new byte[in.readInt()];
      in.readFully(bytes);
      if (label == RETRY) throw new IllegalStateException(new String(bytes, StandardCharsets.UTF_8));
      if (label != OUTCOME) return new Tuple2<>(label, bytes);
      takeOutcome.accept(bytes);
      isBusy = false;
      return null;
    } catch (IOException error) {
      throw ended(error);
    }
  }

  /** It writes no more files once this returns. */
  private void kill() {
    try {
      process.destroyForcibly().waitFor();
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private RuntimeException ended(IOException cause) {
    try {
      // Its own status says more than that of a kill.
      if (!process.waitFor(1, TimeUnit.SECONDS)) kill();
      String how = "Node ended on an executor with exit status " + process.waitFor();
      return new IllegalStateException(how + "\n" + errors.text());
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      return new UncheckedIOException(cause);
    }
  }
}
