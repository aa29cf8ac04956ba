package trotter.pig.scripts;

import java.util.List;
import org.apache.pig.EvalFunc;

public final class Scripts {
  private Scripts() {}

  public static List<String> names(List<Object> script) throws Exception {
    throw new UnsupportedOperationException();
  }

  public static EvalFunc<?> function(List<Object> target, List<String> options) throws Exception {
    throw new UnsupportedOperationException();
  }
}
