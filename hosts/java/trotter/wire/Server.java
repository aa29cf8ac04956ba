package trotter.wire;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Function;

/** The request loop of a host. */
public final class Server {
  public interface Handler {
    /** Reads the rest of the request, and writes what follows the reply's first null. */
    void handle(String request, Decoder in, Encoder out) throws Exception;
  }

  private Server() {}

  /** Answers until the input ends. `explain` words whatever the handler throws, other than a Failure. */
  public static void serve(Model model, Handler handler, Function<Throwable, Failure> explain) throws IOException {
    try (DataInputStream requests = new DataInputStream(new BufferedInputStream(new FileInputStream("/dev/fd/3")));
        OutputStream replies = new FileOutputStream("/dev/fd/4")) {
      Decoder in = new Decoder();
      Encoder out = new Encoder(model);
      while (in.nextFrame(requests)) {
        try {
          out.write(null);
          handler.handle(in.text(), in, out);
        } catch (Throwable error) {
          out.clear();
          out.write((error instanceof Failure ? (Failure) error : explain.apply(error)).toWire());
        }
        System.out.flush();
        out.sendTo(replies);
      }
    }
  }
}
