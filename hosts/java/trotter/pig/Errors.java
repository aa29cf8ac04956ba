package trotter.pig;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import trotter.wire.Failure;

/** Words what users' code throws: the root cause, and the user's own frames. */
public final class Errors {
  private static final int MAX_FRAMES = 8;
  private static final Pattern NOT_USERS =
      Pattern.compile(
          "(java|javax|jdk|sun|com\\.sun|trotter|groovy|org\\.(python|jruby|codehaus\\.groovy|apache\\.hadoop)"
              + "|org\\.apache\\.pig(?!\\.piggybank))\\..*");

  private Errors() {}

  public static Failure explain(Throwable thrown) {
    List<Throwable> chain = new ArrayList<>();
    for (Throwable link = thrown; link != null && !chain.contains(link); link = link.getCause()) {
      if (link instanceof Failure) return (Failure) link;
      if (!(link instanceof InvocationTargetException)) chain.add(link);
    }
    Collections.reverse(chain);
    Throwable root = chain.get(0);
    List<String> notes = new ArrayList<>();
    for (Throwable link : chain) if (notes.isEmpty()) notes.addAll(usersFrames(link));
    for (Throwable link : chain.subList(1, chain.size())) {
      boolean saysMore = link.getMessage() != null && !link.getMessage().equals(link.getCause().toString());
      if (saysMore && isUsers(link)) notes.add("thrown on as " + summary(link));
    }
    String advice = advice(root);
    if (advice != null) notes.add(advice);
    return new Failure("function-failed", summary(root), notes.toArray(new String[0]));
  }

  private static String summary(Throwable error) {
    return error.getClass().getSimpleName() + (error.getMessage() == null ? "" : ": " + error.getMessage());
  }

  private static boolean isUsers(Throwable error) {
    StackTraceElement[] frames = error.getStackTrace();
    return frames.length > 0 && isUsers(frames[0]);
  }

  private static boolean isUsers(StackTraceElement frame) {
    return !NOT_USERS.matcher(frame.getClassName()).matches();
  }

  private static List<String> usersFrames(Throwable error) {
    List<String> frames = new ArrayList<>();
    String callee = "";
    for (StackTraceElement frame : error.getStackTrace()) {
      // The compiler's bridge to a generic method has that method's name.
      String method = frame.getClassName() + "." + frame.getMethodName();
      if (frames.size() < MAX_FRAMES && isUsers(frame) && !method.equals(callee)) frames.add("at " + frame);
      callee = method;
    }
    return frames;
  }

  private static String advice(Throwable root) {
    if (root instanceof ClassNotFoundException) return "REGISTER the jar that holds " + root.getMessage();
    if (root instanceof UnsupportedClassVersionError) return "set JAVA_HOME to a newer Java, or compile for this one";
    if (root instanceof OutOfMemoryError) return "give Java more memory, in megabytes, as in PIG_HEAPSIZE=4000";
    return null;
  }
}
