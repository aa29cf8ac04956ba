package trotter.wire;

import java.io.IOException;
import java.util.List;

/** Chooses the classes for the values that Java has no obvious class for. */
public class Model {
  /** A tuple or a bag is a List, and a bytearray a byte[]. */
  public static final Model PLAIN = new Model();

  protected Object bytes(byte[] bytes) {
    return bytes;
  }

  protected Object tuple(List<Object> fields) {
    return fields;
  }

  protected Object bag(List<Object> tuples) {
    return tuples;
  }

  protected Object bagInFile(long size, String path) {
    throw new UnsupportedOperationException("this host takes no bag in a file");
  }

  /** The zone is null if the offset is fixed. */
  protected Object dateTime(long millis, int offset, String zone) {
    throw new UnsupportedOperationException("this host takes no datetime");
  }

  /** Writes a value of one of the model's own classes, or tells that it is none. */
  protected boolean write(Object value, Encoder out) throws IOException {
    return false;
  }
}
