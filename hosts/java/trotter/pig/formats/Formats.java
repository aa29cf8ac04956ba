package trotter.pig.formats;

import trotter.wire.Decoder;
import trotter.wire.Encoder;

public final class Formats {
  public void handle(String request, Decoder in, Encoder out) throws Exception {
    throw new UnsupportedOperationException(request);
  }
}
