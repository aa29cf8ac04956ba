import java.io.IOException;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.Tuple;

public class Scale extends EvalFunc<Double> {
  @Override
  public Double exec(Tuple input) throws IOException {
    return (Double) input.get(0) * (Integer) input.get(1) + 1;
  }
}
