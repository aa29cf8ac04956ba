-- Cleans and joins a shop's exports, and stores the sales in PostgreSQL and as Parquet.
%default out 'out'

SET pig.datetime.default.tz 'UTC';
SET parquet.compression snappy;
DEFINE Export org.apache.pig.piggybank.storage.CSVExcelStorage(',', 'YES_MULTILINE', 'NOCHANGE', 'SKIP_INPUT_HEADER');

customer_rows = LOAD 'exports/customers.csv' USING Export AS (email:chararray, name:chararray, country:chararray);
tidy_customers = FOREACH (FILTER customer_rows BY TRIM(email) != '') GENERATE
  LOWER(TRIM(email)) AS email, name, UPPER(TRIM(country)) AS country;
customers = DISTINCT tidy_customers;

order_rows = LOAD 'exports/orders-*.csv' USING Export
  AS (id:int, email:chararray, date:chararray, amount:chararray, note:chararray);
tidy_orders = FOREACH (FILTER order_rows BY id IS NOT NULL) {
  digits = REPLACE(amount, '[$,]', '');
  GENERATE
    id, LOWER(TRIM(email)) AS email,
    (CASE
      WHEN date MATCHES '\\d{4}-\\d\\d-\\d\\d' THEN ToDate(date, 'yyyy-MM-dd')
      WHEN date MATCHES '\\d\\d/\\d\\d/\\d{4}' THEN ToDate(date, 'dd/MM/yyyy')
      WHEN date MATCHES '\\w{3} \\d+, \\d{4}' THEN ToDate(date, 'MMM d, yyyy')
    END) AS day,
    (digits MATCHES '\\d+\\.\\d\\d' ? (bigdecimal) digits : NULL) AS amount;
};
orders = DISTINCT tidy_orders;

joined = JOIN orders BY email LEFT OUTER, customers BY email;
SPLIT joined INTO
  whole IF day IS NOT NULL AND amount IS NOT NULL AND customers::email IS NOT NULL,
  broken OTHERWISE;

rejects = FOREACH broken GENERATE id, (day IS NULL ? 'date' : (amount IS NULL ? 'amount' : 'customer')) AS fault;
STORE rejects INTO '$out/rejects';

-- The day is stored as text, since DBStorage moves a datetime to the machine's zone, where it may be another day.
sales = FOREACH whole GENERATE
  id AS id, ToString(day, 'yyyy-MM-dd') AS day, name AS name, country AS country, amount AS amount;
STORE sales INTO '$out/sales' USING org.apache.parquet.pig.ParquetStorer();
STORE sales INTO 'sales' USING org.apache.pig.piggybank.storage.DBStorage(
  'org.postgresql.Driver', 'jdbc:postgresql://$database', '$user', '$password',
  'INSERT INTO sales (id, day, name, country, amount) VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING');
