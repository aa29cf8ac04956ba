"""Distinct visitors and pages for each country and day."""

import polars as pl

PIG = r"""
clicks = LOAD $clicks;
dated = FOREACH clicks GENERATE country, SUBSTRING(moment, 0, 10) AS day, visitor, page;
groups = GROUP dated BY (country, day);
counts = FOREACH groups {
  visitors = DISTINCT dated.visitor;
  pages = DISTINCT dated.page;
  GENERATE FLATTEN(group), COUNT(visitors), COUNT(pages), COUNT(dated);
};
STORE counts INTO 'out1';
"""

SQL = r"""
SELECT country, moment::DATE, count(DISTINCT visitor), count(DISTINCT page), count(*) FROM clicks GROUP BY ALL;
"""


def query(clicks: pl.LazyFrame) -> pl.LazyFrame:
    return clicks.group_by("country", pl.col("moment").dt.date()).agg(pl.col("visitor", "page").n_unique(), pl.len())
