package trotter.spark;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** Copies a process's standard error to the executor's, and keeps the end of it. */
final class ErrorTail extends Thread {
  private static final int KEPT_LENGTH = 2048;
  private static final long END_MILLIS = 1000;

  private final InputStream errors;
  private volatile String tail = "";

  ErrorTail(Process process) {
    super("trotter-node-errors");
    errors = process.getErrorStream();
    setDaemon(true);
  }

  @Override
  public void run() {
    byte[] buffer = new byte[1 << 13];
    try {
      for (int count = errors.read(buffer); count >= 0; count = errors.read(buffer)) {
        System.err.write(buffer, 0, count);
        String all = tail + new String(buffer, 0, count, StandardCharsets.UTF_8);
        tail = all.substring(Math.max(0, all.length() - KEPT_LENGTH));
      }
    } catch (IOException closed) {
      // The process has been killed.
    }
  }

  /** For a process that has ended. */
  String text() throws InterruptedException {
    join(END_MILLIS);
    return tail.trim();
  }
}
