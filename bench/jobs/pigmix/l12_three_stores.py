"""Splits one scan into three aggregations."""

import polars as pl

PIG = r"""
views = LOAD $page_views;
SPLIT views INTO known IF visitor IS NOT NULL, anonymous IF visitor IS NULL;
SPLIT known INTO searching IF term IS NOT NULL, browsing IF term IS NULL;
by_visitor = GROUP searching BY visitor;
best = FOREACH by_visitor GENERATE group, MAX(searching.revenue);
STORE best INTO 'out1';
by_term = GROUP anonymous BY term;
spent = FOREACH by_term GENERATE group, SUM(anonymous.seconds);
STORE spent INTO 'out2';
by_action = GROUP browsing BY action;
counts = FOREACH by_action GENERATE group, COUNT(browsing);
STORE counts INTO 'out3';
"""

SQL = r"""
CREATE TEMP TABLE visits AS SELECT visitor, action, seconds, term, revenue FROM page_views;
SELECT visitor, max(revenue) FROM visits WHERE visitor IS NOT NULL AND term IS NOT NULL GROUP BY visitor;
SELECT term, sum(seconds) FROM visits WHERE visitor IS NULL GROUP BY term;
SELECT action, count(*) FROM visits WHERE visitor IS NOT NULL AND term IS NULL GROUP BY action;
"""


def query(page_views: pl.LazyFrame) -> list[pl.LazyFrame]:
    visits = page_views.select("visitor", "action", "seconds", "term", "revenue").cache()
    is_known, is_searching = pl.col("visitor").is_not_null(), pl.col("term").is_not_null()
    return [
        visits.filter(is_known, is_searching).group_by("visitor").agg(pl.max("revenue")),
        visits.filter(~is_known).group_by("term").agg(pl.sum("seconds")),
        visits.filter(is_known, ~is_searching).group_by("action").len(),
    ]
