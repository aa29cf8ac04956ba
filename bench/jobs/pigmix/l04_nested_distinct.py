"""Counts the distinct values in each group."""

import polars as pl

PIG = r"""
views = LOAD $page_views;
actions = FOREACH views GENERATE visitor, action;
groups = GROUP actions BY visitor;
counts = FOREACH groups {
  kinds = DISTINCT actions.action;
  GENERATE group, COUNT(kinds);
};
STORE counts INTO 'out1';
"""

SQL = r"""
SELECT visitor, count(DISTINCT action) FROM page_views GROUP BY visitor;
"""


def query(page_views: pl.LazyFrame) -> pl.LazyFrame:
    return page_views.group_by("visitor").agg(pl.col("action").n_unique())
