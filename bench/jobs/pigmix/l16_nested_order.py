"""Sorts each group before it is summed. The peers skip the sort, which a sum does not need."""

import polars as pl

PIG = r"""
views = LOAD $page_views;
visits = FOREACH views GENERATE visitor, revenue;
groups = GROUP visits BY visitor;
totals = FOREACH groups {
  sorted = ORDER visits BY revenue;
  GENERATE group, SUM(sorted.revenue);
};
STORE totals INTO 'out1';
"""

SQL = r"""
SELECT visitor, sum(revenue) FROM page_views GROUP BY visitor;
"""


def query(page_views: pl.LazyFrame) -> pl.LazyFrame:
    return page_views.group_by("visitor").agg(pl.sum("revenue"))
