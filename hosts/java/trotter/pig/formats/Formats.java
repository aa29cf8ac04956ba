package trotter.pig.formats;

import java.util.HashMap;
import java.util.Map;
import trotter.pig.Schemas;
import trotter.wire.Decoder;
import trotter.wire.Encoder;

/** The requests about a LoadFunc or a StoreFuncInterface. See hosts/README.md. */
public final class Formats {
  private final Map<Integer, PartWriter> writers = new HashMap<>();
  private int lastHandle;
  /** A task reads one piece at a time, and may stop before its end. */
  private PieceReader reader;

  public void handle(String request, Decoder in, Encoder out) throws Exception {
    switch (request) {
      case "loader":
        Loading.describe(new Statement(in), Schemas.fromWire(in.read()), out);
        break;
      case "splits":
        Loading.list(new Statement(in), out);
        break;
      case "read":
        if (reader != null) reader.abandon();
        reader = new PieceReader(new Statement(in), in.list(), Schemas.fromWire(in.read()), in.list());
        reader.read(out);
        break;
      case "more":
        reader.read(out);
        break;
      case "storer":
        Storing.describe(new Statement(in), Schemas.fromWire(in.read()), out);
        break;
      case "job":
        Storing.step(new Statement(in), in.text(), Schemas.fromWire(in.read()));
        break;
      case "part":
        writers.put(++lastHandle, new PartWriter(new Statement(in), in.text()));
        out.write(lastHandle);
        break;
      case "write":
        writers.get(in.integer()).write(in.integer(), in);
        break;
      case "end":
        out.write(writers.remove(in.integer()).commit());
        break;
      default:
        throw new UnsupportedOperationException(request);
    }
  }
}
