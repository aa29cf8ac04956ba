package trotter.pig.scripts;

import java.io.File;
import java.util.Collection;
import java.util.List;
import org.apache.pig.EvalFunc;

/** One file of functions, in its interpreter. */
interface Script {
  void load(File file) throws Exception;

  Collection<String> names();

  EvalFunc<?> function(String name) throws Exception;

  /** What went wrong, and then the user's own frames, innermost first. */
  List<String> explain(Throwable error) throws Exception;
}
