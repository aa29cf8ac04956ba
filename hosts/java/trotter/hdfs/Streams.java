package trotter.hdfs;

import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import trotter.wire.Encoder;

/** The open files, by their handles. */
final class Streams {
  static final class Stream {
    final String url;
    FSDataInputStream input;
    OutputStream output;
    boolean isNew;

    Stream(String url) {
      this.url = url;
    }
  }

  private final Names names;
  private final Map<Integer, Stream> open = new HashMap<>();
  private int lastHandle;
  private byte[] buffer = new byte[0];

  Streams(Names names) {
    this.names = names;
  }

  Stream get(int handle) {
    return open.get(handle);
  }

  boolean isEmpty() {
    return open.isEmpty();
  }

  private int add(Stream stream) {
    open.put(++lastHandle, stream);
    return lastHandle;
  }

  int open(String url) throws IOException {
    Path path = new Path(url);
    Stream stream = new Stream(url);
    stream.input = names.clientOf(path).open(path);
    return add(stream);
  }

  int create(String url, boolean appends) throws IOException {
    Path path = new Path(url);
    FileSystem client = names.clientOf(path);
    Stream stream = new Stream(url);
    stream.isNew = !appends || !client.exists(path);
    stream.output = stream.isNew ? client.create(path, true) : client.append(path);
    return add(stream);
  }

  /** A positioned read would ask the DataNode anew each time, where this goes on with what it is sending. */
  void read(Stream stream, long position, int length, Encoder out) throws IOException {
    if (buffer.length < length) buffer = new byte[length];
    int filled = 0;
    if (reaches(stream.input, position)) {
      for (int count; filled < length && (count = stream.input.read(buffer, filled, length - filled)) >= 0; ) {
        filled += count;
      }
    }
    out.bytes(buffer, 0, filled);
  }

  private static boolean reaches(FSDataInputStream input, long position) throws IOException {
    try {
      if (input.getPos() != position) input.seek(position);
      return true;
    } catch (EOFException pastTheEnd) {
      return false;
    }
  }

  void close(int handle) throws IOException {
    Stream stream = open.remove(handle);
    if (stream.input != null) stream.input.close();
    else stream.output.close();
  }

  void abandon(int handle) {
    Stream stream = open.get(handle);
    try {
      try {
        close(handle);
      } finally {
        if (stream.isNew) names.remove(stream.url);
      }
    } catch (IOException ignored) {
      // The failure that led here is the one to tell.
    }
  }
}
