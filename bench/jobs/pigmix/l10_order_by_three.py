"""Sorts wide rows by three keys of different types and directions."""

import polars as pl

SORTED_BY = [2, 3, 6]

PIG = r"""
views = LOAD '$page_views_file'
  AS (visitor, action, seconds:int, term:chararray, address, moment, revenue:double, info, links);
sorted = ORDER views BY term, revenue DESC, seconds;
STORE sorted INTO 'out1';
"""

SQL = r"""
SELECT * FROM page_views ORDER BY term NULLS FIRST, revenue DESC, seconds;
"""


def query(page_views: pl.LazyFrame) -> pl.LazyFrame:
    return page_views.sort("term", "revenue", "seconds", descending=[False, True, False])
