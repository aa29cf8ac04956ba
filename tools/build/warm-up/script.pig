-- Touches the common operators, so that their code is in the code cache.
%default minimum 18
people = LOAD 'people.tsv' AS (name:chararray, age:int, score:double, colours:chararray);
plain = LOAD '*.tsv' USING PigStorage('\t');
adults = FILTER people BY age >= $minimum AND name != 'eve' OR age IS NULL;
words = FOREACH adults GENERATE name, (long) age + 1 AS next, score * 2.0 AS score, FLATTEN(TOKENIZE(colours)) AS word;
by_word = GROUP words BY word;
totals = FOREACH by_word {
  names = DISTINCT words.name;
  GENERATE group AS word, COUNT(words) AS n, COUNT(names), SUM(words.next), AVG(words.score), MAX(words.score);
};
ranked = ORDER totals BY n DESC, word;
best = LIMIT ranked 10;
DESCRIBE best;
DUMP best;
DUMP by_word;
joined = JOIN people BY name, plain BY (chararray) $0;
pairs = FOREACH joined GENERATE $0, ((int) $1 > 20 ? 'old' : 'young');
unique = DISTINCT pairs;
STORE unique INTO 'unique';
STORE ranked INTO 'ranked' USING PigStorage(',');
