package trotter.pig.scripts;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Properties;

/** The one Jython interpreter. It starts when this class is first used. */
final class Jython {
  static final Class<?> OBJECT = core("PyObject");
  private static final Class<? extends Object[]> OBJECTS = ((Object[]) Array.newInstance(OBJECT, 0)).getClass();

  static {
    start();
  }

  private static final Method CALL = Foreign.method(OBJECT, "__call__", OBJECTS);
  /** By the number of arguments. These skip the matching of arguments to parameters. */
  private static final Method[] SHORT_CALLS = {
    Foreign.method(OBJECT, "__call__"),
    Foreign.method(OBJECT, "__call__", OBJECT),
    Foreign.method(OBJECT, "__call__", OBJECT, OBJECT),
    Foreign.method(OBJECT, "__call__", OBJECT, OBJECT, OBJECT),
  };

  private static final Method TO_JAVA = Foreign.method(OBJECT, "__tojava__", Class.class);
  private static final Method TO_PYTHON = Foreign.method(core("Py"), "java2py", Object.class);

  private Jython() {}

  static Class<?> core(String name) {
    return Foreign.type("org.python.core." + name);
  }

  private static void start() {
    Properties settings = new Properties();
    settings.setProperty("python.cachedir.skip", "true");
    settings.setProperty("python.import.site", "false");
    settings.setProperty("python.console", "org.python.core.PlainConsole");
    settings.setProperty("python.console.encoding", "UTF-8");
    settings.setProperty("python.io.encoding", "UTF-8");
    try {
      core("Options").getField("dont_write_bytecode").set(null, true);
      core("Options").getField("unbuffered").set(null, true);
      Foreign.method(core("PySystemState"), "initialize", Properties.class, Properties.class)
          .invoke(null, System.getProperties(), settings);
    } catch (ReflectiveOperationException error) {
      throw new IllegalStateException(error);
    }
  }

  /** Takes Python's values, and gives the result as Java sees it. */
  static Object apply(Object function, Object[] arguments) throws ReflectiveOperationException {
    Object result =
        arguments.length < SHORT_CALLS.length
            ? SHORT_CALLS[arguments.length].invoke(function, arguments)
            : CALL.invoke(function, (Object) Arrays.copyOf(arguments, arguments.length, OBJECTS));
    return TO_JAVA.invoke(result, Object.class);
  }

  static Object call(Object function, Object... values) throws ReflectiveOperationException {
    Object[] arguments = new Object[values.length];
    for (int i = 0; i < values.length; i++) {
      arguments[i] = TO_PYTHON.invoke(null, values[i]);
    }
    return apply(function, arguments);
  }

  /** Runs code in a namespace of its own, and gives that. */
  static Object run(Object code) throws ReflectiveOperationException {
    Object names = core("PyDictionary").getConstructor().newInstance();
    Foreign.method(core("Py"), "runCode", core("PyCode"), OBJECT, OBJECT).invoke(null, code, names, names);
    return names;
  }

  /** With the code in the cache folder, Jython's parser and compiler are never loaded. */
  static Object compile(byte[] source, String path, File cache) throws Exception {
    MessageDigest hash = MessageDigest.getInstance("SHA-256");
    Object version = Foreign.type("org.python.Version").getField("PY_VERSION").get(null);
    hash.update((version + "\0" + path + "\0").getBytes(StandardCharsets.UTF_8));
    Path kept = new File(cache, new BigInteger(1, hash.digest(source)).toString(36)).toPath();
    byte[] code;
    if (Files.isReadable(kept)) {
      code = Files.readAllBytes(kept);
    } else {
      code = (byte[]) Foreign.method(core("imp"), "compileSource", String.class, InputStream.class, String.class)
          .invoke(null, "script", new ByteArrayInputStream(source), path);
      keep(code, kept);
    }
    return Foreign.method(core("BytecodeLoader"), "makeCode", String.class, byte[].class, String.class)
        .invoke(null, "script$py", code, path);
  }

  private static boolean keep(byte[] code, Path kept) {
    try {
      Path draft = Files.createTempFile(Files.createDirectories(kept.getParent()), "draft", null);
      Files.move(Files.write(draft, code), kept, StandardCopyOption.ATOMIC_MOVE);
      return true;
    } catch (IOException readOnly) {
      return false;
    }
  }
}
