package trotter.pig.scripts;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.Tuple;
import trotter.pig.Classes;

/** A file of Jython functions. Its other half is support.py. */
final class JythonScript implements Script {
  /** A bag of more tuples is read as the function iterates. */
  private static final long LARGE_BAG = 32_768;
  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";
  private static final Pattern DECLARES_ENCODING = Pattern.compile(BYTE_ORDER_MARK + "|(.*\\R)?\\s*#.*coding[:=]");
  private static final Map<Object, Object> SUPPORT = new HashMap<>();

  private final File cache;
  private final Map<String, List<?>> functions = new HashMap<>();

  JythonScript(File cache) throws Exception {
    this.cache = cache;
    if (SUPPORT.isEmpty()) {
      byte[] source = Foreign.source("support.py").getBytes(StandardCharsets.UTF_8);
      SUPPORT.putAll((Map<?, ?>) Jython.run(Jython.compile(source, "<support>", cache)));
    }
  }

  @Override
  public void load(File file) throws Exception {
    String bytes = new String(Files.readAllBytes(file.toPath()), StandardCharsets.ISO_8859_1);
    // Python 2 would read the file as ASCII.
    String source = DECLARES_ENCODING.matcher(bytes).lookingAt() ? bytes : BYTE_ORDER_MARK + bytes;
    Object code = Jython.compile(source.getBytes(StandardCharsets.ISO_8859_1), file.getPath(), cache);
    Object found = Jython.call(SUPPORT.get("load"), code, file.getPath(), file.getParent(), Classes.loader());
    ((Map<?, ?>) found).forEach((name, parts) -> functions.put((String) name, (List<?>) parts));
  }

  @Override
  public Collection<String> names() {
    return functions.keySet();
  }

  @Override
  public EvalFunc<?> function(String name) {
    List<?> parts = functions.get(name);
    Object function = parts.get(0);
    boolean takesNothing = (Boolean) parts.get(1);
    Object schema = parts.get(2);
    return new ScriptFunction(
        this,
        given -> JythonValues.toPig(Jython.apply(function, takesNothing ? new Object[0] : arguments(given))),
        given -> Jython.OBJECT.isInstance(schema) ? Jython.call(schema, given) : schema);
  }

  private static Object[] arguments(Tuple given) throws Exception {
    Object[] arguments = new Object[given.size()];
    for (int i = 0; i < arguments.length; i++) {
      Object value = given.get(i);
      Object scalar = JythonValues.scalar(value);
      boolean isLarge = scalar == null && value instanceof DataBag && ((DataBag) value).size() > LARGE_BAG;
      arguments[i] = scalar != null ? scalar : isLarge ? lazyList(value) : JythonValues.toPython(value);
    }
    return arguments;
  }

  private static Object lazyList(Object bag) throws Exception {
    // In a tuple, since a bare result would be turned into a list.
    return Foreign.method(Jython.OBJECT, "__finditem__", int.class).invoke(Jython.call(SUPPORT.get("lazy"), bag), 0);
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
    return Scripts.texts((List<?>) Jython.call(SUPPORT.get("explain"), parts.toArray()));
  }
}
