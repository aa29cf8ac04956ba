package trotter.wire;

import java.io.DataInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the values of one frame at a time. None of them shares its buffer. */
public final class Decoder {
  private byte[] buffer = new byte[1 << 12];
  private int at;
  private int end;

  /** Takes the next frame of a stream, or tells that there is none. */
  public boolean nextFrame(DataInputStream in) throws IOException {
    int first = in.read();
    if (first < 0) return false;
    end = first << 24 | in.readUnsignedByte() << 16 | in.readUnsignedShort();
    at = 0;
    if (end > buffer.length) buffer = new byte[Math.max(end, end + end / 4)];
    in.readFully(buffer, 0, end);
    return true;
  }

  public boolean atEnd() {
    return at >= end;
  }

  public Object read() {
    return read(Model.PLAIN);
  }

  public String text() {
    return (String) read();
  }

  public int integer() {
    return ((Number) read()).intValue();
  }

  /** A tuple, or null. */
  @SuppressWarnings("unchecked")
  public <T> List<T> list() {
    return (List<T>) read();
  }

  @SuppressWarnings("unchecked")
  public Map<String, String> properties() {
    return (Map<String, String>) read();
  }

  /** Enters a tuple or a bag, and gives the number of its values, which come next. */
  public int enter() {
    at++;
    return int32();
  }

  public Object read(Model model) {
    byte tag = buffer[at++];
    switch (tag) {
      case Tag.NULL:
        return null;
      case Tag.FALSE:
      case Tag.TRUE:
        return tag == Tag.TRUE;
      case Tag.INT:
        return int32();
      case Tag.LONG:
        return int64();
      case Tag.DOUBLE:
        return Double.longBitsToDouble(int64());
      case Tag.CHARARRAY:
        return utf8();
      case Tag.TUPLE:
        return model.tuple(values(model));
      default:
        return readRarer(tag, model);
    }
  }

  /** Kept apart so that `read` is small enough to be inlined. */
  private Object readRarer(byte tag, Model model) {
    switch (tag) {
      case Tag.FLOAT:
        return (float) Double.longBitsToDouble(int64());
      case Tag.BYTEARRAY:
        int length = int32();
        at += length;
        return model.bytes(Arrays.copyOfRange(buffer, at - length, at));
      case Tag.BIGINTEGER:
        return new BigInteger(utf8());
      case Tag.BIGDECIMAL:
        return new BigDecimal(utf8());
      case Tag.DATETIME:
        return model.dateTime(int64(), integer(), text());
      case Tag.BAG:
        return model.bag(values(model));
      case Tag.MAP:
        Map<String, Object> map = new HashMap<>();
        for (int left = int32(); left > 0; left--) map.put(text(), read(model));
        return map;
      case Tag.BAG_IN_FILE:
        return model.bagInFile(int64(), text());
      default:
        throw new IllegalStateException("unknown tag " + tag);
    }
  }

  private List<Object> values(Model model) {
    int count = int32();
    List<Object> values = new ArrayList<>(count);
    while (count-- > 0) values.add(read(model));
    return values;
  }

  private int int32() {
    byte[] bytes = buffer;
    int from = at;
    at = from + 4;
    return bytes[from] << 24 | (bytes[from + 1] & 255) << 16 | (bytes[from + 2] & 255) << 8 | bytes[from + 3] & 255;
  }

  private long int64() {
    return (long) int32() << 32 | int32() & 0xffffffffL;
  }

  private String utf8() {
    int length = int32();
    at += length;
    return new String(buffer, at - length, length, StandardCharsets.UTF_8);
  }
}
