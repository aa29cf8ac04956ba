CREATE TABLE sales (
  id integer PRIMARY KEY,
  day date NOT NULL,
  name text NOT NULL,
  country char(2) NOT NULL,
  amount numeric(10, 2) NOT NULL
);
