package trotter.pig;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.pig.data.DataType;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.impl.logicalLayer.schema.Schema.FieldSchema;

/** Schemas to and from their plain values. Null stands for one that is unknown. */
public final class Schemas {
  private Schemas() {}

  public static Schema fromWire(Object fields) throws FrontendException {
    if (fields == null) return null;
    Schema schema = new Schema();
    for (Object each : (List<?>) fields) {
      List<?> field = (List<?>) each;
      FieldSchema converted = new FieldSchema((String) field.get(0), DataType.findTypeByName((String) field.get(1)));
      converted.schema = fromWire(field.get(2));
      schema.add(converted);
    }
    return schema;
  }

  public static List<Object> toWire(Schema schema) {
    if (schema == null) return null;
    List<Object> fields = new ArrayList<>();
    for (FieldSchema field : schema.getFields()) {
      boolean isComplex = DataType.isComplex(field.type);
      boolean isEmpty = field.schema == null || field.schema.size() == 0;
      fields.add(Arrays.asList(field.alias, kindOf(field.type), isComplex && !isEmpty ? toWire(field.schema) : null));
    }
    return fields;
  }

  private static String kindOf(byte type) {
    if (type == DataType.BIGCHARARRAY) return "chararray";
    boolean isKnown = DataType.isUsableType(type) && type != DataType.BYTE;
    return isKnown ? DataType.findTypeName(type) : "bytearray";
  }
}
