package trotter.wire;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Gathers the values of one frame at a time. */
public final class Encoder {
  private static final int HEADER = 4;

  private final Model model;
  private byte[] buffer = new byte[1 << 16];
  private int length = HEADER;

  public Encoder(Model model) {
    this.model = model;
  }

  /** In bytes, so far. */
  public int length() {
    return length;
  }

  public void clear() {
    length = HEADER;
  }

  public void sendTo(OutputStream out) throws IOException {
    setInt(0, length - HEADER);
    out.write(buffer, 0, length);
    out.flush();
    clear();
  }

  /** A List is written as a tuple. */
  public void write(Object value) throws IOException {
    if (value == null) tag(Tag.NULL);
    else if (value instanceof String) text(Tag.CHARARRAY, (String) value);
    else if (value instanceof Integer) head(Tag.INT, (Integer) value);
    else if (value instanceof Long) int64(Tag.LONG, (Long) value);
    else if (value instanceof Double) int64(Tag.DOUBLE, Double.doubleToRawLongBits((Double) value));
    else if (value instanceof Boolean) tag((Boolean) value ? Tag.TRUE : Tag.FALSE);
    else if (!model.write(value, this)) writeRarer(value);
  }

  private void writeRarer(Object value) throws IOException {
    if (value instanceof Float) int64(Tag.FLOAT, Double.doubleToRawLongBits((Float) value));
    else if (value instanceof byte[]) bytes((byte[]) value, 0, ((byte[]) value).length);
    else if (value instanceof BigInteger) text(Tag.BIGINTEGER, value.toString());
    else if (value instanceof BigDecimal) text(Tag.BIGDECIMAL, value.toString());
    else if (value instanceof Byte || value instanceof Short) head(Tag.INT, ((Number) value).intValue());
    else if (value instanceof List) tuple((List<?>) value);
    else if (value instanceof Map) map((Map<?, ?>) value);
    else throw new Failure("function-failed", "it gave a " + value.getClass().getName() + ", which has no Pig type");
  }

  public void tuple(List<?> fields) throws IOException {
    int count = fields.size();
    head(Tag.TUPLE, count);
    for (int index = 0; index < count; index++) write(fields.get(index));
  }

  public void bag(Iterable<?> tuples) throws IOException {
    head(Tag.BAG, 0);
    int countAt = length - 4;
    int count = 0;
    for (Object tuple : tuples) {
      write(tuple);
      count++;
    }
    setInt(countAt, count);
  }

  /** The zone is null if the offset is fixed. */
  public void dateTime(long millis, int offset, String zone) throws IOException {
    int64(Tag.DATETIME, millis);
    head(Tag.INT, offset);
    write(zone);
  }

  public void bytes(byte[] bytes, int from, int count) {
    content(Tag.BYTEARRAY, bytes, from, count);
  }

  /** A tag and a count, such as the start of a tuple whose values are written next. */
  public void head(byte tag, int count) {
    reserve(5);
    buffer[length] = tag;
    setInt(length + 1, count);
    length += 5;
  }

  private void map(Map<?, ?> map) throws IOException {
    head(Tag.MAP, map.size());
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      text(Tag.CHARARRAY, String.valueOf(entry.getKey()));
      write(entry.getValue());
    }
  }

  private void tag(byte tag) {
    reserve(1);
    buffer[length++] = tag;
  }

  private void int64(byte tag, long value) {
    head(tag, (int) (value >> 32));
    reserve(4);
    setInt(length, (int) value);
    length += 4;
  }

  private void text(byte tag, String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    content(tag, bytes, 0, bytes.length);
  }

  private void content(byte tag, byte[] bytes, int from, int count) {
    head(tag, count);
    reserve(count);
    System.arraycopy(bytes, from, buffer, length, count);
    length += count;
  }

  private void setInt(int at, int value) {
    byte[] bytes = buffer;
    bytes[at] = (byte) (value >> 24);
    bytes[at + 1] = (byte) (value >> 16);
    bytes[at + 2] = (byte) (value >> 8);
    bytes[at + 3] = (byte) value;
  }

  private void reserve(int count) {
    if (count > buffer.length - length) grow(count);
  }

  private void grow(int count) {
    if (length + count < 0) throw new Failure("function-failed", "its results take more than 2 GB at once");
    buffer = Arrays.copyOf(buffer, Math.max(length + count, length + length / 2));
  }
}
