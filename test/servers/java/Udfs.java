package my;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import org.apache.pig.AccumulatorEvalFunc;
import org.apache.pig.Algebraic;
import org.apache.pig.EvalFunc;
import org.apache.pig.FilterFunc;
import org.apache.pig.FuncSpec;
import org.apache.pig.PigWarning;
import org.apache.pig.builtin.OutputSchema;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataType;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.impl.util.UDFContext;
import org.apache.pig.tools.pigstats.PigStatusReporter;

public class Udfs {
  @OutputSchema("loud:chararray")
  public static class Shout extends EvalFunc<String> {
    public String exec(Tuple input) throws IOException {
      return input.get(0) + "!";
    }
  }

  public static class IsEven extends FilterFunc {
    public Boolean exec(Tuple input) throws IOException {
      return (Integer) input.get(0) % 2 == 0;
    }
  }

  public static class Echo extends EvalFunc<Tuple> {
    public Tuple exec(Tuple input) {
      return input;
    }

    public Schema outputSchema(Schema input) {
      return new Schema(new Schema.FieldSchema("echo", input));
    }
  }

  public static class ClassOf extends EvalFunc<String> {
    public String exec(Tuple input) throws IOException {
      return input.get(input.size() - 1).getClass().getSimpleName();
    }

    public SchemaType getSchemaType() {
      return SchemaType.VARARG;
    }

    public List<FuncSpec> getArgToFuncMapping() {
      return Arrays.asList(taking(DataType.LONG), taking(DataType.DOUBLE));
    }

    private FuncSpec taking(byte type) {
      return new FuncSpec(getClass().getName(), new Schema(new Schema.FieldSchema(null, type)));
    }
  }

  public static class Remembers extends EvalFunc<String> {
    private final String key;
    private String signature;

    public Remembers(String key) {
      this.key = key;
    }

    public void setUDFContextSignature(String signature) {
      this.signature = signature;
    }

    public Schema outputSchema(Schema input) {
      stored().put("seen", input.getFields().get(0).alias + UDFContext.getUDFContext().isFrontend());
      return null;
    }

    public String exec(Tuple input) throws IOException {
      UDFContext context = UDFContext.getUDFContext();
      String alias = getInputSchema().getField(0).alias;
      return stored().get("seen") + " " + alias + context.isFrontend() + " " + context.getJobConf().get(key);
    }

    private Properties stored() {
      return UDFContext.getUDFContext().getUDFProperties(getClass(), new String[] {signature});
    }
  }

  public static class Busy extends EvalFunc<String> {
    public List<String> getCacheFiles() {
      return Arrays.asList("words.txt#linked");
    }

    public String exec(Tuple input) throws IOException {
      progress();
      reporter.progress("busy");
      PigStatusReporter.getInstance().getCounter("mine", "rows").increment(1);
      warn("odd input", PigWarning.UDF_WARNING_1);
      return Files.readAllLines(Paths.get("linked")).get(0);
    }

    public void finish() {
      System.out.println("finished");
    }
  }

  /** Works only in its steps. */
  public static class Total extends EvalFunc<Long> implements Algebraic {
    public Long exec(Tuple input) throws IOException {
      throw new IOException("not in steps");
    }

    public String getInitial() {
      return Partial.class.getName();
    }

    public String getIntermed() {
      return Partial.class.getName();
    }

    public String getFinal() {
      return Sum.class.getName();
    }
  }

  public static class Partial extends EvalFunc<Tuple> {
    public Tuple exec(Tuple input) throws IOException {
      return TupleFactory.getInstance().newTuple((Object) Sum.of(input));
    }
  }

  public static class Sum extends EvalFunc<Long> {
    static long of(Tuple input) throws IOException {
      long sum = 0;
      for (Tuple each : (DataBag) input.get(0)) sum += ((Number) each.get(0)).longValue();
      return sum;
    }

    public Long exec(Tuple input) throws IOException {
      return of(input);
    }
  }

  public static class Chunks extends AccumulatorEvalFunc<String> {
    private int chunks;
    private long sum;

    public void accumulate(Tuple input) throws IOException {
      chunks++;
      sum += Sum.of(input);
    }

    public String getValue() {
      return sum + (chunks > 1 ? " in chunks" : " at once");
    }

    public void cleanup() {
      sum = chunks = 0;
    }
  }

  static class Absent {}

  public static class Fails extends EvalFunc<Integer> {
    public Integer exec(Tuple input) throws IOException {
      String text = (String) input.get(0);
      if (text.equals("absent")) return new Absent().hashCode();
      if (text.equals("greedy")) return new ArrayList<Object>(Integer.MAX_VALUE - 8).size();
      try {
        return Integer.parseInt(text);
      } catch (NumberFormatException error) {
        throw new IOException("bad row", error);
      }
    }
  }
}
