package trotter.pig;

import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Set;
import org.apache.pig.data.DefaultAbstractBag;
import org.apache.pig.data.Tuple;
import trotter.wire.Decoder;

/** A large bag, which is read from its file each time that it is iterated. Added tuples follow in memory. */
@SuppressWarnings("serial")
final class FileBag extends DefaultAbstractBag {
  /** A function may abandon an iterator. */
  private static final Set<DataInputStream> OPEN = new HashSet<>();

  private final List<Tuple> added = new ArrayList<>();
  private final String path;
  private long inFile;

  private FileBag(long size, String path) {
    this.inFile = size;
    this.path = path;
  }

  /** As an Object, so that callers do not load this class until they need it. */
  static Object of(long size, String path) {
    return new FileBag(size, path);
  }

  /** The files last only until the reply. */
  static void closeAll() throws IOException {
    for (DataInputStream file : OPEN) file.close();
    OPEN.clear();
  }

  @Override
  public long size() {
    return inFile + added.size();
  }

  @Override
  public void add(Tuple tuple) {
    added.add(tuple);
  }

  @Override
  public void clear() {
    inFile = 0;
    added.clear();
  }

  @Override
  public boolean isSorted() {
    return false;
  }

  @Override
  public boolean isDistinct() {
    return false;
  }

  @Override
  public long spill() {
    return 0;
  }

  @Override
  public long getMemorySize() {
    return 0;
  }

  @Override
  public Iterator<Tuple> iterator() {
    return new Tuples();
  }

  private final class Tuples implements Iterator<Tuple> {
    private final Decoder frame = new Decoder();
    private DataInputStream file;
    private long taken;

    @Override
    public boolean hasNext() {
      return taken < size();
    }

    @Override
    public Tuple next() {
      if (!hasNext()) throw new NoSuchElementException();
      if (taken >= inFile) return added.get((int) (taken++ - inFile));
      try {
        if (file == null) {
          file = new DataInputStream(new FileInputStream(path));
          OPEN.add(file);
        }
        if (frame.atEnd()) frame.nextFrame(file);
        if (++taken == inFile && OPEN.remove(file)) file.close();
        return (Tuple) frame.read(PigModel.INSTANCE);
      } catch (IOException error) {
        throw new UncheckedIOException(error);
      }
    }
  }
}
