package trotter.pig;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.pig.Algebraic;
import org.apache.pig.EvalFunc;
import org.apache.pig.FuncSpec;
import org.apache.pig.data.DataType;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import trotter.pig.scripts.Declaring;
import trotter.pig.scripts.Scripts;
import trotter.wire.Decoder;
import trotter.wire.Encoder;
import trotter.wire.Failure;

/**
 * The requests about an EvalFunc. A bound call's state is `(UDFContext, signature, overload or null, its options, the
 * links that tasks will make)`.
 */
final class Functions {
  private final Map<Integer, Instance> instances = new HashMap<>();
  private int lastHandle;
  private int lastSignature;

  void bind(Decoder in, Encoder out) throws Exception {
    List<Object> target = Classes.target(in);
    List<String> options = in.list();
    Schema input = Schemas.fromWire(in.read());
    Context context = Context.frontEnd(in.properties());
    String signature = String.valueOf(++lastSignature);
    EvalFunc<?> function = create(target, options);
    function.setUDFContextSignature(signature);
    String overload = null;
    List<FuncSpec> specs = input == null || input.size() == 0 ? null : function.getArgToFuncMapping();
    if (specs != null && !specs.isEmpty()) {
      Overloads overloads = new Overloads(input, function.getSchemaType() == EvalFunc.SchemaType.VARARG);
      FuncSpec spec = overloads.choose(function.getClass().getName(), specs);
      input = overloads.castFor(spec);
      overload = spec.getClassName();
      if (options.isEmpty() && spec.getCtorArgs() != null) options = Arrays.asList(spec.getCtorArgs());
      function = asFunction(Classes.instantiate(overload, options));
      function.setUDFContextSignature(signature);
    }
    // The function may change the schema that it is given.
    List<Object> casts = overload == null ? null : Schemas.toWire(input);
    function.setInputSchema(input);
    out.write(resultOf(function, input));
    out.write(casts);
    out.write(function instanceof Algebraic);
    out.write(Arrays.asList(context.state(), signature, overload, options, CacheFiles.absentLinks(function)));
  }

  void open(Decoder in, Encoder out) throws Exception {
    List<Object> target = Classes.target(in);
    in.list();
    Schema input = Schemas.fromWire(in.read());
    Map<String, String> properties = in.properties();
    in.enter();
    Context context = Context.task(properties, in.read());
    String signature = in.text();
    String overload = in.text();
    List<String> options = in.list();
    in.list();
    EvalFunc<?> function =
        overload == null ? create(target, options) : asFunction(Classes.instantiate(overload, options));
    instances.put(++lastHandle, new Instance(function, in.text(), context, signature, input));
    out.write(lastHandle);
  }

  void call(Decoder in, Encoder out) throws Exception {
    instances.get(in.integer()).call(in.integer(), in, out);
  }

  void close(Decoder in) {
    instances.remove(in.integer()).finish();
  }

  private static EvalFunc<?> create(List<Object> target, List<String> options) throws Exception {
    if (!target.get(0).equals("java")) return Scripts.function(target, options);
    return asFunction(Classes.instantiate((String) target.get(2), options));
  }

  static EvalFunc<?> asFunction(Object instance) {
    if (instance instanceof EvalFunc) return (EvalFunc<?>) instance;
    throw new Failure("function-failed", instance.getClass().getName() + " is not a function: it does not extend EvalFunc");
  }

  private static Object resultOf(EvalFunc<?> function, Schema input) {
    Object declared =
        function instanceof Declaring ? ((Declaring) function).declaredSchema(input) : function.outputSchema(input);
    if (declared instanceof String) return declared;
    if (declared != null && ((Schema) declared).size() > 0) return Schemas.toWire((Schema) declared);
    return Schemas.toWire(new Schema(new Schema.FieldSchema(null, DataType.findType(function.getReturnType()))));
  }
}
