"""Counts two filtered parts of each group."""

import polars as pl

PIG = r"""
views = LOAD $page_views;
moments = FOREACH views GENERATE moment, visitor;
groups = GROUP moments BY visitor;
counts = FOREACH groups {
  early = FILTER moments BY moment < 43200;
  late = FILTER moments BY moment >= 43200;
  GENERATE group, COUNT(early), COUNT(late);
};
STORE counts INTO 'out1';
"""

SQL = r"""
SELECT visitor, count(*) FILTER (moment < 43200), count(*) FILTER (moment >= 43200) FROM page_views GROUP BY visitor;
"""


def query(page_views: pl.LazyFrame) -> pl.LazyFrame:
    moment = pl.col("moment")
    return page_views.group_by("visitor").agg(early=(moment < 43200).sum(), late=(moment >= 43200).sum())
