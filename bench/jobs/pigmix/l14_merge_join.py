"""Joins two inputs that are sorted by the key."""

import polars as pl

PIG = r"""
views = LOAD $sorted_views;
people = LOAD $sorted_users;
joined = JOIN views BY visitor, people BY name USING 'merge';
-- Only leading fields of the right side: Apache Pig picks the wrong ones when it prunes that side of a merge join.
result = FOREACH joined GENERATE visitor, revenue, phone;
STORE result INTO 'out1';
"""

SQL = r"""
-- Text files have no statistics, and DuckDB would hash the larger side.
SET disabled_optimizers = 'join_order,build_side_probe_side';
SELECT visitor, revenue, phone FROM sorted_views JOIN sorted_users ON visitor = name;
"""


def query(sorted_views: pl.LazyFrame, sorted_users: pl.LazyFrame) -> pl.LazyFrame:
    joined = sorted_views.set_sorted("visitor").join(
        sorted_users.set_sorted("name"), left_on="visitor", right_on="name"
    )
    return joined.select("visitor", "revenue", "phone")
