package trotter.pig;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.pig.FuncSpec;
import org.apache.pig.impl.PigContext;
import trotter.wire.Decoder;
import trotter.wire.Failure;

/** Users' jars, and the instances of their classes. */
public final class Classes {
  private static final class Loader extends URLClassLoader {
    Loader() {
      super(new URL[0], Classes.class.getClassLoader());
    }

    /** A second time has no effect. */
    void add(String path) throws IOException {
      addURL(new File(path).toURI().toURL());
    }
  }

  private static final Loader LOADER = new Loader();

  static {
    PigContext.setClassLoader(LOADER);
    Thread.currentThread().setContextClassLoader(LOADER);
  }

  private Classes() {}

  public static ClassLoader loader() {
    return LOADER;
  }

  /** Reads a target, which is `(language, (jar, ...), ...)`, and adds its jars to the class path. */
  public static List<Object> target(Decoder in) throws IOException {
    List<Object> target = in.list();
    for (Object jar : (List<?>) target.get(1)) LOADER.add((String) jar);
    return target;
  }

  public static Object instantiate(FuncSpec spec) throws Exception {
    String[] options = spec.getCtorArgs();
    return instantiate(spec.getClassName(), options == null ? Collections.emptyList() : Arrays.asList(options));
  }

  /** Uses the constructor that takes a String for each option, or else the one that takes an array of them. */
  public static Object instantiate(String name, List<String> options) throws Exception {
    Class<?> type = PigContext.resolveClassName(name);
    Class<?>[] strings = Collections.nCopies(options.size(), String.class).toArray(new Class<?>[0]);
    Constructor<?> variadic = null;
    for (Constructor<?> constructor : type.getConstructors()) {
      Class<?>[] takes = constructor.getParameterTypes();
      if (Arrays.equals(takes, strings)) return constructor.newInstance(options.toArray());
      if (takes.length == 1 && takes[0] == String[].class) variadic = constructor;
    }
    if (variadic != null) return variadic.newInstance((Object) options.toArray(new String[0]));
    throw new Failure(
        "function-failed",
        name + " has no public constructor that takes " + options.size() + (options.size() == 1 ? " string" : " strings"),
        "give a function its constructor's arguments with DEFINE name " + name + "('...')");
  }
}
