"""Drops robots by a pattern, extracts the referring host and keeps the commonest."""

import polars as pl

SORTED_BY = [0, 1]

PIG = r"""
lines = LOAD $access_log;
people = FILTER lines BY NOT line MATCHES '.*(bot/|curl/).*';
hosts = FOREACH people GENERATE REGEX_EXTRACT(line, ' "https?://([^/"]+)', 1) AS host;
referred = FILTER hosts BY host IS NOT NULL;
groups = GROUP referred BY host;
counts = FOREACH groups GENERATE group AS host, COUNT(referred) AS visits;
sorted = ORDER counts BY visits DESC, host;
commonest = LIMIT sorted 100;
STORE commonest INTO 'out1';
"""

SQL = r"""
SELECT regexp_extract(line, ' "https?://([^/"]+)', 1) AS host, count(*) AS visits
FROM access_log WHERE NOT (contains(line, 'bot/') OR contains(line, 'curl/'))
GROUP BY host HAVING host != '' ORDER BY visits DESC, host LIMIT 100;
"""


def query(access_log: pl.LazyFrame) -> pl.LazyFrame:
    people = access_log.filter(~pl.col("line").str.contains("bot/|curl/"))
    hosts = people.select(host=pl.col("line").str.extract(r' "https?://([^/"]+)')).drop_nulls()
    return hosts.group_by("host").len().sort("len", "host", descending=[True, False]).head(100)
