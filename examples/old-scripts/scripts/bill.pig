/* Each account's bill for one day, in cents. A minute that is begun is charged in full. */
REGISTER lib/acme.jar;
IMPORT 'macros/common.macro';
DEFINE CountryCode com.acme.CountryCode();

SET job.name 'bill $DAY';
SET mapred.job.queue.name billing;
SET default_parallel 2;

calls = LOAD '$DATA/calls/${DAY}.txt' USING PigStorage('|') AS (account:chararray, dialled:chararray, seconds:int);
rates = LOAD '$DATA/rates.tsv' AS (country:int, cents:int);

routed = FOREACH calls GENERATE account, CountryCode(dialled) AS country, (seconds + 59) / 60 AS minutes;
priced = JOIN routed BY country, rates BY country USING 'replicated';
charges = FOREACH priced GENERATE account AS account, minutes * cents AS cents;
bills = total_by(charges, account, cents);

rmf $BILLS/$DAY
STORE bills INTO '$BILLS/$DAY';
