"""Counts each visitor's sessions. A pause of more than half an hour starts a new one."""

import polars as pl

PIG = r"""
DEFINE Over org.apache.pig.piggybank.evaluation.Over('long');
DEFINE Stitch org.apache.pig.piggybank.evaluation.Stitch();
clicks = LOAD $clicks;
timed = FOREACH clicks GENERATE visitor, ToUnixTime(ToDate(moment)) AS second;
by_visitor = GROUP timed BY visitor;
steps = FOREACH by_visitor {
  sorted = ORDER timed BY second;
  GENERATE FLATTEN(Stitch(sorted, Over(sorted.second, 'lag', -1, -1, 1, 0L))) AS (visitor, second, previous);
};
starts = FILTER steps BY second - previous > 1800;
groups = GROUP starts BY visitor;
counts = FOREACH groups GENERATE group, COUNT(starts);
STORE counts INTO 'out1';
"""

SQL = r"""
SELECT visitor, count(*) FILTER (previous IS NULL OR moment > previous + INTERVAL 30 MINUTE)
FROM (SELECT visitor, moment, lag(moment) OVER (PARTITION BY visitor ORDER BY moment) AS previous FROM clicks)
GROUP BY visitor;
"""


def query(clicks: pl.LazyFrame) -> pl.LazyFrame:
    pauses = pl.col("moment").sort().diff() > pl.duration(minutes=30)
    return clicks.group_by("visitor").agg(pauses.sum() + 1)
