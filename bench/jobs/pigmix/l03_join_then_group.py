"""Joins on a skewed key, then groups by it."""

import polars as pl

PIG = r"""
views = LOAD $page_views;
people = LOAD $users;
joined = JOIN people BY name, views BY visitor;
groups = GROUP joined BY name;
totals = FOREACH groups GENERATE group, SUM(joined.revenue);
STORE totals INTO 'out1';
"""

SQL = r"""
SELECT name, sum(revenue) FROM users JOIN page_views ON name = visitor GROUP BY name;
"""


def query(page_views: pl.LazyFrame, users: pl.LazyFrame) -> pl.LazyFrame:
    return page_views.join(users, left_on="visitor", right_on="name").group_by("visitor").agg(pl.sum("revenue"))
