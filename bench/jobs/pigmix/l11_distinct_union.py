"""Unites the distinct keys of two tables, one of them 501 columns wide."""

import polars as pl

PIG = r"""
views = LOAD $page_views;
wide = LOAD $wide_rows;
of_views = FOREACH views GENERATE visitor;
of_wide = FOREACH wide GENERATE visitor;
unique_views = DISTINCT of_views;
unique_wide = DISTINCT of_wide;
both = UNION unique_views, unique_wide;
visitors = DISTINCT both;
STORE visitors INTO 'out1';
"""

SQL = r"""
SELECT visitor FROM page_views UNION SELECT visitor FROM wide_rows;
"""


def query(page_views: pl.LazyFrame, wide_rows: pl.LazyFrame) -> pl.LazyFrame:
    return pl.concat([page_views.select("visitor"), wide_rows.select("visitor")]).unique()
