"""Sorts wide rows by one skewed key. With no types, the maps pass through as text."""

import polars as pl

SORTED_BY = [3]

PIG = r"""
views = LOAD '$page_views_file' AS (visitor, action, seconds, term, address, moment, revenue, info, links);
sorted = ORDER views BY term;
STORE sorted INTO 'out1';
"""

SQL = r"""
SELECT * FROM page_views ORDER BY term NULLS FIRST;
"""


def query(page_views: pl.LazyFrame) -> pl.LazyFrame:
    return page_views.sort("term")
