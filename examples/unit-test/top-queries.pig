searches = LOAD '$input' AS (user: chararray, query: chararray);
asked    = FILTER searches BY query IS NOT NULL;
by_query = GROUP asked BY LOWER(query);
counts   = FOREACH by_query GENERATE group AS query, COUNT(asked) AS times;
ranked   = ORDER counts BY times DESC, query;
top      = LIMIT ranked $n;
STORE top INTO '$output';
