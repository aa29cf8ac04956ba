package trotter.pig.scripts;

/** A script breaks one of Pig's conventions. The message says all. */
final class Misuse extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Misuse(String message) {
    super(message);
  }
}
