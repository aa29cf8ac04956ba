package trotter.pig.formats;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.serializer.Deserializer;
import org.apache.hadoop.io.serializer.Serialization;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.Serializer;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import trotter.wire.Failure;

/** An input format's splits as plain values, each `(class, bytes)`. */
final class Splits {
  private Splits() {}

  /** For messages: its file, if it has one. */
  static String nameOf(InputSplit split, String location) {
    boolean isFile = split instanceof FileSplit && ((FileSplit) split).getPath() != null;
    return isFile ? ((FileSplit) split).getPath().toUri().getPath() : location;
  }

  static List<Object> toWire(List<InputSplit> splits, Configuration conf) throws IOException {
    SerializationFactory factory = new SerializationFactory(conf);
    List<Object> plain = new ArrayList<>();
    for (InputSplit split : splits) {
      Class<InputSplit> type = asSplit(split.getClass());
      Serialization<InputSplit> serialization = factory.getSerialization(type);
      if (serialization == null) throw new Failure("function-failed", "its split " + type.getName() + " is not Writable");
      Serializer<InputSplit> serializer = serialization.getSerializer(type);
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      serializer.open(bytes);
      serializer.serialize(split);
      serializer.close();
      plain.add(Arrays.asList(type.getName(), bytes.toByteArray()));
    }
    return plain;
  }

  static InputSplit[] fromWire(List<?> plain, Configuration conf) throws IOException, ClassNotFoundException {
    SerializationFactory factory = new SerializationFactory(conf);
    InputSplit[] splits = new InputSplit[plain.size()];
    for (int index = 0; index < splits.length; index++) {
      List<?> split = (List<?>) plain.get(index);
      Deserializer<InputSplit> deserializer = factory.getDeserializer(asSplit(conf.getClassByName((String) split.get(0))));
      deserializer.open(new ByteArrayInputStream((byte[]) split.get(1)));
      splits[index] = deserializer.deserialize(null);
    }
    return splits;
  }

  @SuppressWarnings("unchecked")
  private static Class<InputSplit> asSplit(Class<?> type) {
    return (Class<InputSplit>) type;
  }
}
