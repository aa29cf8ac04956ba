package trotter.pig.scripts;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.impl.util.Utils;
import trotter.pig.Classes;

/** A file of Jython functions. Its other half is support.py. */
final class JythonScript implements Script {
  /** A bag of more tuples is read as the function iterates. */
  private static final long LARGE_BAG = 32_768;
  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";
  private static final Pattern DECLARES_ENCODING = Pattern.compile(BYTE_ORDER_MARK + "|(.*\\R)?\\s*#.*coding[:=]");
  private static Map<?, ?> support;

  private final File cache;
  private Map<?, ?> functions;

  JythonScript(File cache) throws Exception {
    this.cache = cache;
    if (support == null) {
      byte[] source = Foreign.source("support.py").getBytes(StandardCharsets.UTF_8);
      support = (Map<?, ?>) Jython.run(Jython.compile(source, "<support>", cache));
    }
  }

  @Override
  public void load(File file) throws Exception {
    String bytes = new String(Files.readAllBytes(file.toPath()), StandardCharsets.ISO_8859_1);
    // Python 2 would read the file as ASCII.
    String source = DECLARES_ENCODING.matcher(bytes).lookingAt() ? bytes : BYTE_ORDER_MARK + bytes;
    Object code = Jython.compile(source.getBytes(StandardCharsets.ISO_8859_1), file.getPath(), cache);
    functions = (Map<?, ?>) Jython.call(support.get("load"), code, file.getPath(), file.getParent(), Classes.loader());
  }

  @Override
  public Collection<String> names() {
    return Scripts.texts(functions.keySet());
  }

  @Override
  public EvalFunc<?> function(String name) {
    List<?> parts = (List<?>) functions.get(name);
    Object function = parts.get(0);
    boolean takesNothing = (Boolean) parts.get(1);
    return new ScriptFunction(
        this,
        given -> JythonValues.toPig(Jython.apply(function, takesNothing ? Jython.arguments(0) : arguments(given))),
        given -> schema(Jython.call(parts.get(2), given)));
  }

  private static Schema schema(Object declared) throws Exception {
    return declared instanceof String ? Utils.getSchemaFromString((String) declared) : (Schema) declared;
  }

  private static Object[] arguments(Tuple given) throws Exception {
    Object[] arguments = Jython.arguments(given.size());
    for (int i = 0; i < arguments.length; i++) {
      Object value = given.get(i);
      boolean isLarge = value instanceof DataBag && ((DataBag) value).size() > LARGE_BAG;
      arguments[i] = JythonValues.toPython(isLarge ? lazyList(value) : value);
    }
    return arguments;
  }

  private static Object lazyList(Object bag) throws Exception {
    // In a tuple, since a bare result would be turned into a list.
    return Foreign.method(Jython.OBJECT, "__finditem__", int.class).invoke(Jython.call(support.get("lazy"), bag), 0);
  }

  @Override
  public List<String> explain(Throwable error) throws Exception {
    Class<?> raised = Jython.core("PyException");
    if (!raised.isInstance(error)) {
      return Scripts.explain(error, frame -> false);
    }
    Foreign.method(raised, "normalize").invoke(error);
    List<Object> parts = new ArrayList<>();
    for (String field : new String[] {"type", "value", "traceback"}) {
      parts.add(raised.getField(field).get(error));
    }
    return Scripts.texts((List<?>) Jython.call(support.get("explain"), parts.toArray()));
  }
}
