"""Aggregates the whole input."""

import polars as pl

PIG = r"""
views = LOAD $page_views;
everything = GROUP views ALL;
totals = FOREACH everything GENERATE SUM(views.seconds), AVG(views.revenue);
STORE totals INTO 'out1';
"""

SQL = r"""
SELECT sum(seconds), avg(revenue) FROM page_views;
"""


def query(page_views: pl.LazyFrame) -> pl.LazyFrame:
    return page_views.select(pl.sum("seconds"), pl.mean("revenue"))
