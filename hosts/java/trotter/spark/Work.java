package trotter.spark;

import org.apache.spark.Partition;

/** One task. Only Node reads its description. */
final class Work implements Partition {
  private static final long serialVersionUID = 1;

  final byte[] description;
  final Read[] reads;
  final String[] preferredHosts;
  private final int index;

  Work(int index, byte[] description, Read[] reads, String[] preferredHosts) {
    this.index = index;
    this.description = description;
    this.reads = reads;
    this.preferredHosts = preferredHosts;
  }

  @Override
  public int index() {
    return index;
  }
}
