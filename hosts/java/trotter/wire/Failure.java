package trotter.wire;

import java.util.Arrays;
import java.util.List;

/** A refusal, worded for the user. */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String code;
  private final String[] notes;
  private Integer call;

  public Failure(String code, String message, String... notes) {
    super(message);
    this.code = code;
    this.notes = notes.clone();
  }

  /** Says which call of a batch has failed. */
  public Failure inCall(int index) {
    call = index;
    return this;
  }

  /** The same, with one more note. */
  public Failure noting(String note) {
    String[] more = Arrays.copyOf(notes, notes.length + 1);
    more[notes.length] = note;
    return new Failure(code, getMessage(), more);
  }

  List<Object> toWire() {
    return Arrays.asList(code, getMessage(), Arrays.asList(notes), call);
  }
}
