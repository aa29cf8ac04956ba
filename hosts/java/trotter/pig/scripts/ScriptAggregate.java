package trotter.pig.scripts;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.pig.AlgebraicEvalFunc;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.logicalLayer.schema.Schema;

/** An algebraic function of a script. Pig names each stage by a class and text, so the text is a key to a table. */
public final class ScriptAggregate extends AlgebraicEvalFunc<Object> implements Declaring {
  private static final Map<String, ScriptFunction> STAGES = new HashMap<>();

  private final String initial;
  private final String intermediate;
  private final String last;

  /** The last stage gives the schema. */
  ScriptAggregate(ScriptFunction initial, ScriptFunction intermediate, ScriptFunction last) {
    this.initial = keep(initial);
    this.intermediate = keep(intermediate);
    this.last = keep(last);
  }

  private static String keep(ScriptFunction stage) {
    String key = String.valueOf(STAGES.size());
    STAGES.put(key, stage);
    return key;
  }

  private static String spec(Class<?> stage, String key) {
    return stage.getName() + "('" + key + "')";
  }

  @Override
  public String getInitial() {
    return spec(Partial.class, initial);
  }

  @Override
  public String getIntermed() {
    return spec(Partial.class, intermediate);
  }

  @Override
  public String getFinal() {
    return spec(Final.class, last);
  }

  @Override
  public Object declaredSchema(Schema arguments) {
    return STAGES.get(last).declaredSchema(arguments);
  }

  /** The initial or the intermediate stage. */
  public static final class Partial extends EvalFunc<Tuple> {
    private final ScriptFunction stage;

    public Partial(String key) {
      stage = STAGES.get(key);
    }

    @Override
    public Tuple exec(Tuple arguments) throws IOException {
      return (Tuple) stage.exec(arguments);
    }
  }

  /** The final stage. */
  public static final class Final extends EvalFunc<Object> {
    private final ScriptFunction stage;

    public Final(String key) {
      stage = STAGES.get(key);
    }

    @Override
    public Object exec(Tuple arguments) throws IOException {
      return stage.exec(arguments);
    }
  }
}
