"""Joins two inputs that are sorted by the key."""

import polars as pl

PIG = r"""
views = LOAD $sorted_views;
people = LOAD $sorted_users;
-- Projected first: Apache Pig picks the wrong field when it prunes the right side of a merge join itself.
visits = FOREACH views GENERATE visitor, revenue;
homes = FOREACH people GENERATE name, city;
joined = JOIN visits BY visitor, homes BY name USING 'merge';
result = FOREACH joined GENERATE visitor, revenue, city;
STORE result INTO 'out1';
"""

SQL = r"""
SELECT visitor, revenue, city FROM sorted_views JOIN sorted_users ON visitor = name;
"""


def query(sorted_views: pl.LazyFrame, sorted_users: pl.LazyFrame) -> pl.LazyFrame:
    joined = sorted_views.set_sorted("visitor").join(
        sorted_users.set_sorted("name"), left_on="visitor", right_on="name"
    )
    return joined.select("visitor", "revenue", "city")
