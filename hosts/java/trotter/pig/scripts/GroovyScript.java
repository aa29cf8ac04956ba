package trotter.pig.scripts;

import java.io.File;
import java.lang.annotation.Annotation;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.apache.pig.EvalFunc;
import org.apache.pig.builtin.OutputSchema;
import org.apache.pig.data.DataType;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.scripting.groovy.GroovyUtils;
import org.apache.pig.scripting.groovy.OutputSchemaFunction;
import trotter.pig.Classes;

/** The annotated methods of a Groovy file's first class. */
final class GroovyScript implements Script {
  private static final String ANNOTATIONS = "org.apache.pig.scripting.groovy.";
  private static final List<String> ALGEBRAIC =
      Arrays.asList("AlgebraicInitial", "AlgebraicIntermed", "AlgebraicFinal");
  private static final List<String> ACCUMULATOR =
      Arrays.asList("AccumulatorAccumulate", "AccumulatorGetValue", "AccumulatorCleanup");

  private final Map<String, Method> plain = new HashMap<>();
  private Map<String, Method[]> algebraic;
  private Map<String, Method[]> accumulators;
  private Class<?> type;

  @Override
  public void load(File file) throws Exception {
    type = compile(file);
    algebraic = staged(ALGEBRAIC);
    accumulators = staged(ACCUMULATOR);
    for (Method method : type.getMethods()) {
      boolean isDeclared =
          method.isAnnotationPresent(OutputSchema.class) || method.isAnnotationPresent(OutputSchemaFunction.class);
      if (isDeclared && stageOf(method, "AccumulatorGetValue") == null) {
        plain.put(method.getName(), method);
      }
    }
  }

  @Override
  public Collection<String> names() {
    Collection<String> names = new TreeSet<>(plain.keySet());
    names.addAll(algebraic.keySet());
    names.addAll(accumulators.keySet());
    return names;
  }

  private static Class<?> compile(File file) throws Exception {
    Class<?> settings = Foreign.type("org.codehaus.groovy.control.CompilerConfiguration");
    Object chosen = settings.getConstructor().newInstance();
    Foreign.method(settings, "setSourceEncoding", String.class).invoke(chosen, "UTF-8");
    Class<?> loaders = Foreign.type("groovy.lang.GroovyClassLoader");
    Object loader = loaders.getConstructor(ClassLoader.class, settings).newInstance(Classes.loader(), chosen);
    Foreign.method(loaders, "addURL", URL.class).invoke(loader, file.getParentFile().toURI().toURL());
    return (Class<?>) Foreign.method(loaders, "parseClass", File.class).invoke(loader, file);
  }

  /** The name of the function that the method is this stage of, or null. */
  private static String stageOf(Method method, String stage) throws ReflectiveOperationException {
    Annotation found = method.getAnnotation(Foreign.type(ANNOTATIONS + stage).asSubclass(Annotation.class));
    return found == null ? null : (String) found.annotationType().getMethod("value").invoke(found);
  }

  private Map<String, Method[]> staged(List<String> stages) throws ReflectiveOperationException {
    Map<String, Method[]> functions = new HashMap<>();
    for (Method method : type.getMethods()) {
      for (String stage : stages) {
        String name = stageOf(method, stage);
        if (name != null) {
          functions.computeIfAbsent(name, absent -> new Method[stages.size()])[stages.indexOf(stage)] = method;
        }
      }
    }
    functions.forEach((name, methods) -> {
      int missing = Arrays.asList(methods).indexOf(null);
      if (missing >= 0) {
        throw new Misuse("no method has @" + stages.get(missing) + "('" + name + "')");
      }
    });
    return functions;
  }

  @Override
  public EvalFunc<?> function(String name) throws Exception {
    if (accumulators.containsKey(name)) {
      return accumulator(accumulators.get(name));
    }
    Method[] stages = algebraic.get(name);
    return stages == null
        ? function(named(name))
        : new ScriptAggregate(function(stages[0]), function(stages[1]), function(stages[2]));
  }

  private Method named(String name) {
    Method[] found = Arrays.stream(type.getMethods()).filter(m -> m.getName().equals(name)).toArray(Method[]::new);
    if (found.length != 1) {
      throw new Misuse("exactly one method must be named '" + name + "', but " + found.length + " are");
    }
    return found[0];
  }

  private Object receiver(Method... methods) throws ReflectiveOperationException {
    boolean isStatic = Arrays.stream(methods).allMatch(method -> Modifier.isStatic(method.getModifiers()));
    return isStatic ? null : type.getConstructor().newInstance();
  }

  private ScriptFunction function(Method method) throws Exception {
    Object receiver = receiver(method);
    return new ScriptFunction(this, given -> call(method, receiver, given), given -> schema(method, given));
  }

  private ScriptFunction accumulator(Method[] stages) throws Exception {
    Object receiver = receiver(stages);
    ScriptFunction.Body<Tuple, Object> body = given -> {
      call(stages[0], receiver, given);
      Object result = toPig(stages[1].invoke(receiver));
      stages[2].invoke(receiver);
      return result;
    };
    return new ScriptFunction(this, body, given -> schema(stages[1], given));
  }

  private static Object call(Method method, Object receiver, Tuple given) throws Exception {
    Object[] arguments = new Object[given.size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = GroovyUtils.pigToGroovy(given.get(i));
    }
    try {
      return toPig(method.invoke(receiver, arguments));
    } catch (IllegalArgumentException | NullPointerException mismatch) {
      String[] types = Arrays.stream(method.getParameterTypes()).map(Class::getSimpleName).toArray(String[]::new);
      throw new Misuse("the arguments do not fit " + method.getName() + "(" + String.join(", ", types) + ")");
    }
  }

  private static Object toPig(Object value) throws Exception {
    return value instanceof CharSequence ? value.toString() : GroovyUtils.groovyToPig(value);
  }

  private Object schema(Method method, Schema given) throws Exception {
    OutputSchemaFunction computed = method.getAnnotation(OutputSchemaFunction.class);
    if (computed != null) {
      Method compute = named(computed.value());
      String text = given == null ? "" : given.toString().replaceAll("^\\{|\\}$", "");
      Tuple arguments = TupleFactory.getInstance().newTuple(text);
      return call(compute, receiver(compute), arguments);
    }
    OutputSchema declared = method.getAnnotation(OutputSchema.class);
    if (declared != null) return declared.value();
    return new Schema(new Schema.FieldSchema(null, kindOf(method.getReturnType())));
  }

  private static byte kindOf(Class<?> result) {
    if (result == Object[].class || result.getName().equals("groovy.lang.Tuple")) {
      return DataType.TUPLE;
    } else if (List.class.isAssignableFrom(result)) {
      return DataType.BAG;
    }
    Class<?> boxed = MethodType.methodType(result).wrap().returnType();
    byte kind = boxed == Byte.class || boxed == Short.class ? DataType.INTEGER : DataType.findType(boxed);
    return kind == DataType.ERROR ? DataType.BYTEARRAY : kind;
  }

  @Override
  public List<String> explain(Throwable error) {
    if (error.getClass().getName().endsWith("CompilationErrorsException")) {
      return Arrays.asList(error.getMessage().replaceFirst("^startup failed:\\s*", "").trim().split("\\R+"));
    }
    return Scripts.explain(error, file -> file.endsWith(".groovy"));
  }
}
