package com.acme;

import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.Tuple;

/** The two digits after a phone number's "+" or "00", or null. */
public class CountryCode extends EvalFunc<Integer> {
  private static final Pattern PREFIX = Pattern.compile("(?:\\+|00)(\\d\\d)");

  @Override
  public Integer exec(Tuple input) throws IOException {
    String number = (String) input.get(0);
    if (number == null) return null;
    Matcher prefix = PREFIX.matcher(number);
    return prefix.lookingAt() ? Integer.valueOf(prefix.group(1)) : null;
  }
}
