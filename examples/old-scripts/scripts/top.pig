/* The accounts that have spent most, over all the days billed. */
%default TOP 5
IMPORT 'macros/common.macro';

bills = LOAD '$BILLS/*' AS (account:chararray, cents:long);
spent = total_by(bills, account, cents);
best = largest(spent, account, $TOP);

rmf $OUT/top
STORE best INTO '$OUT/top' USING PigStorage(',');
