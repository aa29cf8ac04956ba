// The values that pass between Trotter and a host process. hosts/README.md describes them and the protocol.

export const TAG = {
  null: 0,
  false: 1,
  true: 2,
  int: 3,
  long: 4,
  float: 5,
  double: 6,
  chararray: 7,
  bytearray: 8,
  biginteger: 9,
  bigdecimal: 10,
  datetime: 11,
  tuple: 12,
  bag: 13,
  map: 14,
  bagInFile: 15,
} as const;
