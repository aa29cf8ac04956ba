package trotter.pig.scripts;

import java.io.File;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import trotter.pig.Classes;

/** A file of JRuby functions, written against Pig's pigudf.rb. Its other half is support.rb. */
final class RubyScript implements Script {
  private static final Class<?> RUBY = Foreign.type("org.jruby.Ruby");
  private static final Class<?> OBJECT = Foreign.type("org.jruby.runtime.builtin.IRubyObject");
  private static final Class<?> LIBRARY = Foreign.type("org.apache.pig.scripting.jruby.PigJrubyLibrary");
  private static final Method TO_RUBY = Foreign.method(LIBRARY, "pigToRuby", RUBY, Object.class);
  private static final Method TO_PIG = Foreign.method(LIBRARY, "rubyToPig", OBJECT);
  private static final Method SEND = Foreign.method(
      Foreign.type("org.jruby.RubyBasicObject"), "callMethod", String.class, Array.newInstance(OBJECT, 0).getClass());
  private static Object runtime;
  private static Object support;

  private Object functions;

  RubyScript() throws Exception {
    if (support == null) {
      Class<?> settings = Foreign.type("org.jruby.RubyInstanceConfig");
      Object chosen = settings.getConstructor().newInstance();
      Foreign.method(settings, "setLoader", ClassLoader.class).invoke(chosen, Classes.loader());
      runtime = Foreign.method(RUBY, "newInstance", settings).invoke(null, chosen);
      support = Foreign.method(RUBY, "executeScript", String.class, String.class)
          .invoke(runtime, Foreign.source("support.rb"), "<support>");
    }
  }

  /** Takes Pig's values, and gives Ruby's. */
  private static Object send(Object receiver, String message, List<?> values) throws ReflectiveOperationException {
    Object[] arguments = (Object[]) Array.newInstance(OBJECT, values.size());
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = TO_RUBY.invoke(null, runtime, values.get(i));
    }
    return SEND.invoke(receiver, message, arguments);
  }

  private static Object send(Object receiver, String message, Object value) throws ReflectiveOperationException {
    return send(receiver, message, Collections.singletonList(value));
  }

  private static Object toPig(Object value) throws ReflectiveOperationException {
    return TO_PIG.invoke(null, value);
  }

  @Override
  public void load(File file) throws Exception {
    functions = send(support, "functions_of", file.getPath());
  }

  @Override
  public Collection<String> names() {
    return Scripts.texts(((Map<?, ?>) functions).keySet());
  }

  @Override
  public EvalFunc<?> function(String name) throws Exception {
    Object function = send(send(functions, "fetch", name), "call", Collections.emptyList());
    ScriptFunction.Body<Schema, Object> schema = given -> toPig(send(function, "schema", given));
    if (!Boolean.TRUE.equals(toPig(send(function, "respond_to?", "final")))) {
      return new ScriptFunction(this, given -> toPig(send(function, "call", given.getAll())), schema);
    }
    return new ScriptAggregate(
        new ScriptFunction(this, given -> partial(send(function, "initial", firstField(given))), schema),
        new ScriptFunction(this, given -> partial(send(function, "intermed", given.get(0))), schema),
        new ScriptFunction(this, given -> toPig(send(function, "final", given.get(0))), schema));
  }

  private static Object firstField(Tuple given) throws Exception {
    DataBag bag = (DataBag) given.get(0);
    return bag.size() == 0 ? null : bag.iterator().next().get(0);
  }

  private static Tuple partial(Object value) throws ReflectiveOperationException {
    return TupleFactory.getInstance().newTuple(toPig(value));
  }

  @Override
  public List<String> explain(Throwable error) {
    List<String> lines = Scripts.explain(error, file -> new File(file).isFile());
    if (Foreign.type("org.jruby.exceptions.RaiseException").isInstance(error)) {
      lines.set(0, error.getMessage().replaceFirst("^\\((\\S+)\\)", "$1:"));
    }
    return lines;
  }
}
