"""Parses each line with a regular expression, and its time with a date pattern."""

import polars as pl

PIG = r"""
lines = LOAD $access_log;
requests = FOREACH lines GENERATE
  FLATTEN(REGEX_EXTRACT_ALL(line, '\\S+ \\S+ \\S+ \\[(\\S+) \\S+\\] "[^"]*" (\\d+) (\\d+) .*'))
  AS (stamp:chararray, status:chararray, sent:chararray);
timed = FOREACH requests GENERATE ToString(ToDate(stamp, 'dd/MMM/yyyy:HH:mm:ss'), 'yyyy-MM-dd HH') AS hour, status,
  (long) sent AS sent;
groups = GROUP timed BY (hour, status);
totals = FOREACH groups GENERATE FLATTEN(group), COUNT(timed), SUM(timed.sent);
STORE totals INTO 'out1';
"""

SQL = r"""
WITH requests AS (
  SELECT unnest(regexp_extract(line, '^\S+ \S+ \S+ \[(\S+) \S+\] "[^"]*" (\d+) (\d+) ', ['stamp', 'status', 'sent']))
  FROM access_log
)
SELECT strftime(strptime(stamp, '%d/%b/%Y:%H:%M:%S'), '%Y-%m-%d %H'), status, count(*), sum(sent::BIGINT)
FROM requests GROUP BY ALL;
"""


def query(access_log: pl.LazyFrame) -> pl.LazyFrame:
    pattern = r'(?-u)^[!-~]+ [!-~]+ [!-~]+ \[(?<stamp>[!-~]+) [!-~]+\] "(?u:[^"]*)" (?<status>\d+) (?<sent>\d+) '
    requests = access_log.select(pl.col("line").str.extract_groups(pattern)).unnest("line")
    hour = pl.col("stamp").str.to_datetime("%d/%b/%Y:%H:%M:%S").dt.truncate("1h")
    totals = requests.group_by(hour, "status").agg(pl.len(), pl.col("sent").cast(pl.Int64).sum())
    return totals.with_columns(pl.col("stamp").dt.strftime("%Y-%m-%d %H"))
