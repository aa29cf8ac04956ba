package trotter.pig.scripts;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.Scanner;

/** Reaches the interpreters by name, since the host is compiled without their jars. */
final class Foreign {
  private Foreign() {}

  static Class<?> type(String name) {
    try {
      return Class.forName(name);
    } catch (ClassNotFoundException error) {
      throw new IllegalStateException(error);
    }
  }

  static Method method(Class<?> owner, String name, Class<?>... parameters) {
    try {
      Method method = owner.getMethod(name, parameters);
      // Spares each call the check of its caller.
      method.setAccessible(true);
      return method;
    } catch (NoSuchMethodException error) {
      throw new IllegalStateException(error);
    }
  }

  /** The text of a file that lies beside this class. */
  static String source(String name) throws IOException {
    try (Scanner text = new Scanner(Foreign.class.getResourceAsStream(name), StandardCharsets.UTF_8.name())) {
      return text.useDelimiter("\\A").next();
    }
  }
}
