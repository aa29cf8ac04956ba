"""Keeps every view, with or without a registered visitor."""

import polars as pl

PIG = r"""
views = LOAD $page_views;
people = LOAD $users;
joined = JOIN views BY visitor LEFT OUTER, people BY name;
result = FOREACH joined GENERATE visitor, revenue, phone;
STORE result INTO 'out1';
"""

SQL = r"""
-- Text files have no statistics, and DuckDB would hash the larger side.
SET disabled_optimizers = 'join_order,build_side_probe_side';
SELECT visitor, revenue, phone FROM page_views LEFT JOIN users ON visitor = name;
"""


def query(page_views: pl.LazyFrame, users: pl.LazyFrame) -> pl.LazyFrame:
    joined = page_views.join(users, left_on="visitor", right_on="name", how="left")
    return joined.select("visitor", "revenue", "phone")
