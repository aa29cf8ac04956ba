package trotter.pig;

import java.util.ArrayList;
import java.util.List;
import org.apache.pig.FuncSpec;
import org.apache.pig.data.DataType;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.impl.logicalLayer.schema.Schema.FieldSchema;
import trotter.wire.Failure;

/** Chooses among the classes of `getArgToFuncMapping`: the one whose casts cost least. */
final class Overloads {
  /** A number can be cast to those after it, and the nearest is the best. */
  private static final byte[] WIDENING = {
    DataType.BOOLEAN, DataType.INTEGER, DataType.LONG, DataType.FLOAT, DataType.DOUBLE
  };

  private static final int NO_FIT = -1;

  private final Schema given;
  private final boolean isVariadic;

  Overloads(Schema given, boolean isVariadic) {
    this.given = given;
    this.isVariadic = isVariadic;
  }

  FuncSpec choose(String name, List<FuncSpec> specs) {
    List<FuncSpec> best = cheapest(specs, true);
    if (best.isEmpty()) best = cheapest(specs, false);
    if (best.size() == 1) return best.get(0);
    List<String> notes = new ArrayList<>();
    for (FuncSpec spec : best.isEmpty() ? specs : best) notes.add("it takes " + show(spec.getInputArgsSchema()));
    if (!best.isEmpty()) notes.add("cast the arguments to choose one");
    String problem = best.isEmpty() ? " cannot take " : " has several forms for ";
    throw new Failure("function-failed", name + problem + show(given), notes.toArray(new String[0]));
  }

  /** The arguments, once they are cast for a class. */
  Schema castFor(FuncSpec spec) {
    Schema cast = new Schema();
    for (int index = 0; index < given.size(); index++) {
      FieldSchema field = given.getFields().get(index);
      FieldSchema wanted = parameter(spec, index);
      boolean isKept = field.type == wanted.type;
      FieldSchema result = new FieldSchema(field.alias, wanted.type);
      result.schema = isKept ? field.schema : wanted.schema;
      cast.add(result);
    }
    return cast;
  }

  private List<FuncSpec> cheapest(List<FuncSpec> specs, boolean isExact) {
    List<FuncSpec> best = new ArrayList<>();
    int least = Integer.MAX_VALUE;
    for (FuncSpec spec : specs) {
      int cost = cost(spec, isExact);
      if (cost == NO_FIT || cost > least) continue;
      if (cost < least) best.clear();
      least = cost;
      best.add(spec);
    }
    return isExact && best.size() > 1 ? best.subList(0, 1) : best;
  }

  private int cost(FuncSpec spec, boolean isExact) {
    Schema takes = spec.getInputArgsSchema();
    if (takes == null || takes.size() == 0) return NO_FIT;
    if (isVariadic ? given.size() < takes.size() - 1 : given.size() != takes.size()) return NO_FIT;
    int distance = 0;
    int casts = 0;
    for (int index = 0; index < given.size(); index++) {
      FieldSchema field = given.getFields().get(index);
      FieldSchema wanted = parameter(spec, index);
      if (matches(field, wanted)) continue;
      if (isExact) return NO_FIT;
      if (field.type == DataType.BYTEARRAY) continue;
      int steps = steps(field.type, wanted.type);
      if (steps <= 0) return NO_FIT;
      distance += steps;
      casts++;
    }
    return distance * casts;
  }

  private static FieldSchema parameter(FuncSpec spec, int index) {
    List<FieldSchema> fields = spec.getInputArgsSchema().getFields();
    return fields.get(Math.min(index, fields.size() - 1));
  }

  private static int steps(byte from, byte to) {
    int start = rank(from);
    if (start < 0) return from == DataType.BIGINTEGER && to == DataType.BIGDECIMAL ? 1 : NO_FIT;
    if (to == DataType.BIGDECIMAL) return WIDENING.length + 1 - start;
    if (to == DataType.BIGINTEGER) return start <= rank(DataType.LONG) ? WIDENING.length - start : NO_FIT;
    return rank(to) - start;
  }

  private static int rank(byte type) {
    for (int index = 0; index < WIDENING.length; index++) if (WIDENING[index] == type) return index;
    return NO_FIT;
  }

  /** A parameter that says nothing of its content takes any. */
  private static boolean matches(FieldSchema field, FieldSchema wanted) {
    if (field.type != wanted.type) return false;
    List<FieldSchema> inner = content(wanted);
    if (inner.isEmpty()) return true;
    List<FieldSchema> actual = content(field);
    if (actual.size() != inner.size()) return false;
    for (int index = 0; index < inner.size(); index++) if (!matches(actual.get(index), inner.get(index))) return false;
    return true;
  }

  /** Older functions describe a bag by its tuples' fields, with no tuple around them. */
  private static List<FieldSchema> content(FieldSchema field) {
    if (field.schema == null) return new ArrayList<>();
    List<FieldSchema> fields = field.schema.getFields();
    boolean isWrapped = field.type == DataType.BAG && fields.size() == 1 && fields.get(0).type == DataType.TUPLE;
    return isWrapped ? content(fields.get(0)) : fields;
  }

  private static String show(Schema schema) {
    String text = schema == null ? "{}" : schema.toString();
    return "(" + text.substring(1, text.length() - 1) + ")";
  }
}
