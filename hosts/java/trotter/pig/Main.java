package trotter.pig;

import java.io.IOException;
import java.util.List;
import trotter.pig.formats.Formats;
import trotter.pig.scripts.Scripts;
import trotter.wire.Decoder;
import trotter.wire.Encoder;
import trotter.wire.Server;

/** The host for code that is written against Apache Pig's classes. */
public final class Main implements Server.Handler {
  private final Functions functions = new Functions();
  private Formats formats;

  public static void main(String[] args) throws IOException {
    Server.serve(PigModel.INSTANCE, new Main(), Errors::explain);
    // Users' code may have left threads running.
    System.exit(0);
  }

  @Override
  public void handle(String request, Decoder in, Encoder out) throws Exception {
    switch (request) {
      case "call":
        functions.call(in, out);
        break;
      case "bind":
        functions.bind(in, out);
        break;
      case "open":
        functions.open(in, out);
        break;
      case "close":
        functions.close(in);
        break;
      case "names":
        List<Object> script = Classes.target(in);
        Context.frontEnd(in.properties());
        out.write(Scripts.names(script));
        break;
      default:
        if (formats == null) formats = new Formats();
        formats.handle(request, in, out);
    }
  }
}
