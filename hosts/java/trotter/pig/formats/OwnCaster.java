package trotter.pig.formats;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.pig.LoadCaster;
import org.apache.pig.LoadFunc;
import org.apache.pig.PigWarning;
import org.apache.pig.ResourceSchema;
import org.apache.pig.ResourceSchema.ResourceFieldSchema;
import org.apache.pig.builtin.Utf8StorageConverter;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.DataType;
import org.apache.pig.data.DefaultDataBag;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.impl.util.CastUtils;
import trotter.pig.Reports;
import trotter.wire.Failure;

/** Converts a loader's bytes to their declared types as they are read, since Trotter takes all bytes for text. */
final class OwnCaster {
  private static final String UNTYPED =
      "its LoadCaster converts only fields that have a type in AS, and a later cast reads the others as text";

  private final LoadCaster caster;
  private final ResourceSchema declared;

  private OwnCaster(LoadCaster caster, Schema declared) {
    this.caster = caster;
    this.declared = declared == null ? null : new ResourceSchema(declared);
  }

  /** Null if the loader's bytes are text. */
  static OwnCaster of(LoadFunc loader, Schema declared) throws IOException {
    LoadCaster caster = loader.getLoadCaster();
    return caster != null && caster.getClass() == Utf8StorageConverter.class ? null : new OwnCaster(caster, declared);
  }

  Object cast(Object value, int index) throws IOException {
    // A field past the declared ones is dropped.
    return declared != null && index >= declared.getFields().length ? value : cast(value, fieldOf(declared, index));
  }

  private Object cast(Object value, ResourceFieldSchema field) throws IOException {
    if (value instanceof DataByteArray) return castBytes((DataByteArray) value, field);
    ResourceSchema inner = field == null ? null : field.getSchema();
    if (value instanceof Tuple) {
      List<Object> fields = new ArrayList<>();
      for (Object each : ((Tuple) value).getAll()) fields.add(cast(each, fieldOf(inner, fields.size())));
      return TupleFactory.getInstance().newTupleNoCopy(fields);
    }
    if (value instanceof DataBag) {
      List<Tuple> tuples = new ArrayList<>();
      for (Tuple each : (DataBag) value) tuples.add((Tuple) cast(each, fieldOf(inner, 0)));
      return new DefaultDataBag(tuples);
    }
    if (!(value instanceof Map)) return value;
    Map<Object, Object> map = new LinkedHashMap<>();
    for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) map.put(entry.getKey(), cast(entry.getValue(), fieldOf(inner, 0)));
    return map;
  }

  private Object castBytes(DataByteArray bytes, ResourceFieldSchema field) {
    if (field == null || field.getType() == DataType.BYTEARRAY) {
      if (caster != null) Reports.INSTANCE.warn(this, UNTYPED, PigWarning.UDF_WARNING_1);
      return bytes;
    }
    String type = DataType.findTypeName(field.getType());
    if (caster == null) throw new Failure("function-failed", "it gave bytes for a field of type " + type + ", and has no LoadCaster");
    try {
      return CastUtils.convertToType(caster, bytes.get(), field, field.getType());
    } catch (IOException refusal) {
      String message = "its LoadCaster could not make a value of type " + type + ", which became null";
      Reports.INSTANCE.warn(this, message, PigWarning.FIELD_DISCARDED_TYPE_CONVERSION_FAILED);
      return null;
    }
  }

  private static ResourceFieldSchema fieldOf(ResourceSchema schema, int index) {
    return schema != null && index < schema.getFields().length ? schema.getFields()[index] : null;
  }
}
