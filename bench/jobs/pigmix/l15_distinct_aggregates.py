"""Three aggregates, each over its own distinct values."""

import polars as pl

PIG = r"""
views = LOAD $page_views;
visits = FOREACH views GENERATE visitor, action, revenue, seconds;
groups = GROUP visits BY visitor;
totals = FOREACH groups {
  actions = DISTINCT visits.action;
  revenues = DISTINCT visits.revenue;
  durations = DISTINCT visits.seconds;
  GENERATE group, COUNT(actions), SUM(revenues), AVG(durations);
};
STORE totals INTO 'out1';
"""

SQL = r"""
SELECT visitor, count(DISTINCT action), sum(DISTINCT revenue), avg(DISTINCT seconds) FROM page_views GROUP BY visitor;
"""


def query(page_views: pl.LazyFrame) -> pl.LazyFrame:
    return page_views.group_by("visitor").agg(
        pl.col("action").n_unique(), pl.col("revenue").unique().sum(), pl.col("seconds").unique().mean()
    )
