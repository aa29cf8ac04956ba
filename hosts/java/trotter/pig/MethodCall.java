package trotter.pig;

import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.DataType;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import trotter.wire.Failure;

/** `INVOKE(value)method(...)`, or `INVOKE()Class.method(...)`. The arguments' types choose the method. */
public final class MethodCall extends EvalFunc<Object> {
  private final String name;
  /** 1 if the first argument is the value whose method it is, and otherwise 0. */
  private final int skipped;

  private Method method;

  public MethodCall(String name, String isStatic) {
    this.name = name;
    skipped = Boolean.parseBoolean(isStatic) ? 0 : 1;
  }

  @Override
  public Schema outputSchema(Schema input) {
    return new Schema(new Schema.FieldSchema(null, DataType.findType(boxed(find(input).getReturnType()))));
  }

  @Override
  public Object exec(Tuple input) throws IOException {
    if (method == null) method = find(getInputSchema());
    List<Object> args = input.getAll();
    try {
      return method.invoke(skipped == 0 ? null : args.get(0), args.subList(skipped, args.size()).toArray());
    } catch (ReflectiveOperationException error) {
      throw new IOException(error);
    }
  }

  private Method find(Schema input) {
    int dot = name.lastIndexOf('.');
    if (input == null || (skipped == 0) != (dot >= 0)) {
      throw new Failure("function-failed", "INVOKE is written INVOKE(value)method(a, b), or INVOKE()Class.method(a, b)");
    }
    Class<?>[] types =
        input.getFields().stream().map(field -> boxed(DataType.findTypeClass(field.type))).toArray(Class[]::new);
    Class<?> owner = skipped == 0 ? classNamed(name.substring(0, dot)) : types[0];
    for (Method candidate : owner.getMethods()) {
      boolean isUsable = !candidate.isBridge() && (skipped == 1 || Modifier.isStatic(candidate.getModifiers()));
      if (isUsable && candidate.getName().equals(name.substring(dot + 1)) && takes(candidate, types)) return candidate;
    }
    throw new Failure(
        "function-failed",
        owner.getName() + " has no method '" + name.substring(dot + 1) + "' for these arguments",
        "cast each argument to the type of its parameter");
  }

  private boolean takes(Method candidate, Class<?>[] types) {
    Class<?>[] parameters = candidate.getParameterTypes();
    if (parameters.length != types.length - skipped) return false;
    for (int index = 0; index < parameters.length; index++) {
      if (boxed(parameters[index]) != types[index + skipped]) return false;
    }
    return true;
  }

  private static Class<?> classNamed(String name) {
    try {
      return PigContext.resolveClassName(name);
    } catch (IOException absent) {
      throw new Failure("function-failed", "there is no class '" + name + "'", "REGISTER the jar that holds it");
    }
  }

  private static Class<?> boxed(Class<?> type) {
    return MethodType.methodType(type).wrap().returnType();
  }
}
