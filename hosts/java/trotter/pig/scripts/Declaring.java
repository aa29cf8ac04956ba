package trotter.pig.scripts;

import org.apache.pig.impl.logicalLayer.schema.Schema;

/** A function that may give its schema as text, which spares the host the slow start of Pig's parser. */
public interface Declaring {
  /** Text, a Schema or null. */
  Object declaredSchema(Schema arguments);
}
