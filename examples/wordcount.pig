-- The ten most common words of a text. For another text: pig -p input=FILE examples/wordcount.pig
%default input 'examples/market.txt'

lines = LOAD '$input' USING TextLoader() AS (line:chararray);
words = FOREACH lines GENERATE FLATTEN(TOKENIZE(LOWER(line), ' ,.')) AS word;
by_word = GROUP words BY word;
counts = FOREACH by_word GENERATE group AS word, COUNT(words) AS uses;
ranked = ORDER counts BY uses DESC, word;
commonest = LIMIT ranked 10;
DUMP commonest;
