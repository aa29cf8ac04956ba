package trotter.pig;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.pig.Accumulator;
import org.apache.pig.Algebraic;
import org.apache.pig.EvalFunc;
import org.apache.pig.FuncSpec;
import org.apache.pig.TerminatingAccumulator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.util.MonitoredUDFExecutor;
import org.apache.pig.builtin.GenericInvoker;
import org.apache.pig.builtin.InvokerGenerator;
import org.apache.pig.builtin.MonitoredUDF;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import trotter.wire.Decoder;
import trotter.wire.Encoder;

/** A function in one task. */
final class Instance {
  /** Pig's default for `pig.accumulative.batchsize`. */
  private static final int CHUNK = 20000;

  private final Context context;
  private final String signature;
  private final Schema input;
  private final List<EvalFunc<?>> used = new ArrayList<>();
  /** Gives the result. For an algebraic function, it is the intermediate or the final step. */
  private final EvalFunc<?> function;
  /** Null unless the function runs in its algebraic steps. */
  private final EvalFunc<?> initial;

  private final boolean skipsNulls;
  private final boolean accumulates;
  /** Null unless the function has a time limit. */
  private final MonitoredUDFExecutor monitor;

  Instance(EvalFunc<?> whole, String mode, Context context, String signature, Schema input) throws Exception {
    this.context = context;
    this.signature = signature;
    this.input = input;
    if (mode.equals("exec")) {
      initial = null;
      function = prepared(whole);
    } else {
      Algebraic steps = (Algebraic) whole;
      initial = step(steps.getInitial());
      function = step(mode.equals("final") ? steps.getFinal() : steps.getIntermed());
    }
    skipsNulls = whole instanceof GenericInvoker || whole instanceof InvokerGenerator || whole instanceof MethodCall;
    accumulates = whole instanceof Accumulator;
    monitor = function.getClass().isAnnotationPresent(MonitoredUDF.class) ? new MonitoredUDFExecutor(function) : null;
    CacheFiles.link(whole);
  }

  void call(int count, Decoder in, Encoder out) throws IOException {
    context.activate();
    int index = 0;
    try {
      for (; index < count; index++) out.write(initial == null ? exec((Tuple) in.read(PigModel.INSTANCE)) : fold(in));
    } catch (Throwable error) {
      throw Errors.explain(error).inCall(index);
    } finally {
      FileBag.closeAll();
    }
    out.write(Reports.INSTANCE.takeWarnings());
  }

  void finish() {
    context.activate();
    for (EvalFunc<?> each : used) each.finish();
    if (monitor != null) monitor.terminate();
  }

  private EvalFunc<?> step(String spec) throws Exception {
    return prepared(Functions.asFunction(Classes.instantiate(new FuncSpec(spec))));
  }

  private EvalFunc<?> prepared(EvalFunc<?> each) {
    each.setUDFContextSignature(signature);
    if (input != null) each.setInputSchema(input);
    each.setReporter(Reports.INSTANCE);
    each.setPigLogger(Reports.INSTANCE);
    used.add(each);
    return each;
  }

  private Object exec(Tuple args) throws IOException {
    if (skipsNulls && args.getAll().contains(null)) return null;
    if (accumulates) {
      int large = onlyLargeBag(args.getAll());
      if (large >= 0) return accumulate(args.getAll(), large);
    }
    return monitor == null ? function.exec(args) : monitor.monitorExec(args);
  }

  /** Its index, or -1. Another bag would be seen again with each chunk, so there must be none. */
  private static int onlyLargeBag(List<Object> args) {
    int found = -1;
    for (int index = 0; index < args.size(); index++) {
      if (!(args.get(index) instanceof DataBag)) continue;
      if (found >= 0 || !(args.get(index) instanceof FileBag)) return -1;
      found = index;
    }
    return found;
  }

  private Object accumulate(List<Object> args, int large) throws IOException {
    Accumulator<?> accumulator = (Accumulator<?>) function;
    for (Iterator<Tuple> tuples = ((FileBag) args.get(large)).iterator(); tuples.hasNext(); ) {
      List<Tuple> chunk = new ArrayList<>();
      while (chunk.size() < CHUNK && tuples.hasNext()) chunk.add(tuples.next());
      List<Object> fields = new ArrayList<>(args);
      fields.set(large, PigModel.bagOf(chunk));
      accumulator.accumulate(PigModel.TUPLES.newTupleNoCopy(fields));
      if (function instanceof TerminatingAccumulator && ((TerminatingAccumulator<?>) function).isFinished()) break;
    }
    Object result = accumulator.getValue();
    accumulator.cleanup();
    return result;
  }

  /** Rows go through the initial step one at a time, as in Pig, and so does the empty bag of a group with none. */
  private Object fold(Decoder in) throws IOException {
    int count = in.enter();
    List<Tuple> partials = new ArrayList<>(count);
    if (count == 0) partials.add((Tuple) initial.exec(holding(new ArrayList<>())));
    while (count-- > 0) {
      in.enter();
      boolean isPartial = (Boolean) in.read();
      Tuple tuple = (Tuple) in.read(PigModel.INSTANCE);
      partials.add(isPartial ? tuple : (Tuple) initial.exec(holding(new ArrayList<>(Collections.singletonList(tuple)))));
    }
    return function.exec(holding(partials));
  }

  private static Tuple holding(List<Tuple> tuples) {
    return PigModel.TUPLES.newTuple(PigModel.bagOf(tuples));
  }
}
