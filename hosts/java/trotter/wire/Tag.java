package trotter.wire;

/** The first byte of each value. See hosts/README.md. */
public final class Tag {
  public static final byte NULL = 0;
  public static final byte FALSE = 1;
  public static final byte TRUE = 2;
  public static final byte INT = 3;
  public static final byte LONG = 4;
  public static final byte FLOAT = 5;
  public static final byte DOUBLE = 6;
  public static final byte CHARARRAY = 7;
  public static final byte BYTEARRAY = 8;
  public static final byte BIGINTEGER = 9;
  public static final byte BIGDECIMAL = 10;
  public static final byte DATETIME = 11;
  public static final byte TUPLE = 12;
  public static final byte BAG = 13;
  public static final byte MAP = 14;
  public static final byte BAG_IN_FILE = 15;

  private Tag() {}
}
