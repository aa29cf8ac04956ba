package trotter.pig.scripts;

import java.io.File;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.pig.EvalFunc;
import trotter.wire.Failure;

/** Functions in Jython, Groovy and JRuby. A target is `(language, jars, path, cache folder)`, and then a name. */
public final class Scripts {
  private static final int MOST_FRAMES = 8;
  private static final Map<List<Object>, Script> LOADED = new HashMap<>();

  private Scripts() {}

  public static List<String> names(List<Object> script) throws Exception {
    return texts(loaded(script).names());
  }

  /** As in Pig, a script's function has no use for the options of a DEFINE. */
  public static EvalFunc<?> function(List<Object> target, List<String> options) throws Exception {
    Script script = loaded(target);
    String name = (String) target.get(4);
    if (!script.names().contains(name)) {
      throw new Failure("function-failed", target.get(2) + " no longer defines " + name, "REGISTER it again");
    }
    return guarded(script, () -> script.function(name));
  }

  private static Script loaded(List<Object> target) throws Exception {
    File file = new File((String) target.get(2));
    // In the shell, a file may be edited and registered again.
    List<Object> key = Arrays.asList(target.get(0), file, file.lastModified(), file.length());
    if (!LOADED.containsKey(key)) {
      Script script = create((String) target.get(0), new File((String) target.get(3)));
      try {
        script.load(file);
      } catch (Exception | LinkageError | AssertionError error) {
        throw failure(script, error, "bad-module", "cannot load " + file.getName() + ": ");
      }
      LOADED.put(key, script);
    }
    return LOADED.get(key);
  }

  private static Script create(String language, File cache) throws Exception {
    if (language.equals("jython")) return new JythonScript(cache);
    return language.equals("groovy") ? new GroovyScript() : new RubyScript();
  }

  static <T> T guarded(Script script, Callable<T> work) {
    try {
      return work.call();
    } catch (Exception error) {
      throw failure(script, error, "function-failed", "");
    }
  }

  private static Failure failure(Script script, Throwable thrown, String code, String prefix) {
    Throwable error = thrown;
    while (error instanceof InvocationTargetException) error = error.getCause();
    if (error instanceof OutOfMemoryError) throw (OutOfMemoryError) error;
    List<String> lines;
    try {
      lines = script.explain(error);
    } catch (Exception unprintable) {
      lines = explain(error, file -> false);
    }
    String here = System.getProperty("user.dir") + File.separator;
    lines.replaceAll(line -> line.replaceAll("(?<!\\S)" + Pattern.quote(here), ""));
    // A headline is one line, so the rest of the message comes first among the notes.
    List<String> notes = new ArrayList<>(Arrays.asList(lines.get(0).split("\\R", 2)));
    String headline = notes.remove(0);
    notes.addAll(lines.subList(1, Math.min(lines.size(), 1 + MOST_FRAMES)));
    return new Failure(code, prefix + headline, notes.toArray(new String[0]));
  }

  /** For an interpreter whose frames are Java's. */
  static List<String> explain(Throwable error, Predicate<String> isUsersFile) {
    List<String> lines = new ArrayList<>();
    String said = error.getMessage();
    String kind = error.getClass().getSimpleName();
    lines.add(error instanceof Misuse ? said : said == null ? kind : kind + ": " + said.trim());
    for (StackTraceElement frame : error.getStackTrace()) {
      if (frame.getLineNumber() > 0 && frame.getFileName() != null && isUsersFile.test(frame.getFileName())) {
        lines.add("at " + frame.getFileName() + ":" + frame.getLineNumber() + ", in " + frame.getMethodName());
      }
    }
    return lines;
  }

  static List<String> texts(Collection<?> values) {
    List<String> texts = new ArrayList<>();
    for (Object value : values) texts.add(String.valueOf(value));
    return texts;
  }
}
