package trotter.pig;

import java.io.IOException;
import java.util.List;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.DefaultDataBag;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import trotter.wire.Encoder;
import trotter.wire.Model;

/** Values as Apache Pig's classes. */
public final class PigModel extends Model {
  public static final PigModel INSTANCE = new PigModel();
  static final TupleFactory TUPLES = TupleFactory.getInstance();

  private PigModel() {}

  /** Unlike those of BagFactory, it is not registered for spilling, which is slow. */
  static DataBag bagOf(List<Tuple> tuples) {
    return new DefaultDataBag(tuples);
  }

  @Override
  protected Object bytes(byte[] bytes) {
    return new DataByteArray(bytes);
  }

  @Override
  protected Object tuple(List<Object> fields) {
    return TUPLES.newTupleNoCopy(fields);
  }

  @Override
  @SuppressWarnings("unchecked")
  protected Object bag(List<Object> tuples) {
    return bagOf((List<Tuple>) (List<?>) tuples);
  }

  @Override
  protected Object bagInFile(long size, String path) {
    return FileBag.of(size, path);
  }

  @Override
  protected Object dateTime(long millis, int offset, String zone) {
    boolean isKnown = zone != null && DateTimeZone.getAvailableIDs().contains(zone);
    return new DateTime(millis, isKnown ? DateTimeZone.forID(zone) : DateTimeZone.forOffsetMillis(offset));
  }

  @Override
  protected boolean write(Object value, Encoder out) throws IOException {
    if (value instanceof Tuple) out.tuple(((Tuple) value).getAll());
    else if (value instanceof DataByteArray) out.write(((DataByteArray) value).get());
    else if (value instanceof DataBag) out.bag((DataBag) value);
    else if (value instanceof DateTime) {
      long millis = ((DateTime) value).getMillis();
      DateTimeZone zone = ((DateTime) value).getZone();
      out.dateTime(millis, zone.getOffset(millis), zone.isFixed() ? null : zone.getID());
    } else return false;
    return true;
  }
}
