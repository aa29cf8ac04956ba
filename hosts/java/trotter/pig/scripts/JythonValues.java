package trotter.pig.scripts;

import java.lang.reflect.Method;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.pig.data.BagFactory;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.DataType;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.joda.time.DateTime;

/** Converts between Pig's values and Jython's. */
final class JythonValues {
  private static final Class<?> TUPLE = Jython.core("PyTuple");
  private static final Class<?> LIST = Jython.core("PyList");
  private static final Method TO_PYTHON =
      Foreign.method(Foreign.type("org.apache.pig.scripting.jython.JythonUtils"), "pigToPython", Object.class);

  private static final Method NEW_INT = Foreign.method(Jython.core("Py"), "newInteger", int.class);
  private static final Method NEW_LONG = Foreign.method(Jython.core("Py"), "newLong", long.class);
  private static final Method NEW_FLOAT = Foreign.method(Jython.core("Py"), "newFloat", double.class);
  private static final Method NEW_UNICODE = Foreign.method(Jython.core("Py"), "newUnicode", String.class);

  private JythonValues() {}

  /** A short way for the commonest types. Gives null for any other. */
  static Object scalar(Object value) throws ReflectiveOperationException {
    if (value instanceof String) return NEW_UNICODE.invoke(null, value);
    if (value instanceof Integer) return NEW_INT.invoke(null, value);
    if (value instanceof Double) return NEW_FLOAT.invoke(null, value);
    return value instanceof Long ? NEW_LONG.invoke(null, value) : null;
  }

  static Object toPython(Object value) throws ReflectiveOperationException {
    return TO_PYTHON.invoke(null, value);
  }

  /** Unlike Pig's own conversion, this gives back every type that a function can be given. */
  static Object toPig(Object value) {
    if (value instanceof String || value instanceof Integer || value instanceof Double || value == null) {
      return value;
    } else if (value instanceof BigInteger) {
      return ((BigInteger) value).bitLength() < Long.SIZE ? (Object) ((BigInteger) value).longValue() : value;
    } else if (TUPLE.isInstance(value)) {
      List<Object> fields = new ArrayList<>();
      ((List<?>) value).forEach(field -> fields.add(toPig(field)));
      return TupleFactory.getInstance().newTupleNoCopy(fields);
    } else if (LIST.isInstance(value)) {
      return bag((List<?>) value);
    } else if (value instanceof Map) {
      Map<String, Object> map = new HashMap<>();
      ((Map<?, ?>) value).forEach((key, item) -> map.put(String.valueOf(key), toPig(item)));
      return map;
    } else if (value instanceof byte[]) {
      return new DataByteArray((byte[]) value);
    } else if (value instanceof Date) {
      return new DateTime(value);
    } else if (DataType.findType(value) != DataType.ERROR) {
      return value;
    }
    throw new Misuse("it returned " + value + ", which has no type in Pig; a bag is a list, and a map is a dict");
  }

  private static DataBag bag(Iterable<?> items) {
    DataBag bag = BagFactory.getInstance().newDefaultBag();
    for (Object item : items) {
      Object row = toPig(item);
      bag.add(row instanceof Tuple ? (Tuple) row : TupleFactory.getInstance().newTuple(row));
    }
    return bag;
  }
}
