package trotter.pig.scripts;

import org.apache.pig.EvalFunc;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.logicalLayer.schema.Schema;

/** A function of a script, as the host runs any other. */
final class ScriptFunction extends EvalFunc<Object> implements Declaring {
  interface Body<A, R> {
    R apply(A argument) throws Exception;
  }

  private final Script script;
  private final Body<Tuple, Object> body;
  private final Body<Schema, Object> schema;

  ScriptFunction(Script script, Body<Tuple, Object> body, Body<Schema, Object> schema) {
    this.script = script;
    this.body = body;
    this.schema = schema;
  }

  @Override
  public Object exec(Tuple arguments) {
    return Scripts.guarded(script, () -> body.apply(arguments));
  }

  @Override
  public Object declaredSchema(Schema arguments) {
    return Scripts.guarded(script, () -> schema.apply(arguments));
  }
}
