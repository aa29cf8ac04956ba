"""Joins to a table of 500 rows."""

import polars as pl

PIG = r"""
views = LOAD $page_views;
people = LOAD $power_users;
joined = JOIN views BY visitor, people BY name USING 'replicated';
result = FOREACH joined GENERATE visitor, revenue, city;
STORE result INTO 'out1';
"""

SQL = r"""
-- Text files have no statistics, and DuckDB would hash the larger side.
SET disabled_optimizers = 'join_order,build_side_probe_side';
SELECT visitor, revenue, city FROM page_views JOIN power_users ON visitor = name;
"""


def query(page_views: pl.LazyFrame, power_users: pl.LazyFrame) -> pl.LazyFrame:
    return page_views.join(power_users, left_on="visitor", right_on="name").select("visitor", "revenue", "city")
