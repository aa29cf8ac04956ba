"""The three slowest loads of each page."""

import polars as pl

PIG = r"""
clicks = LOAD $clicks;
loads = FOREACH clicks GENERATE page, millis, visitor;
groups = GROUP loads BY page;
slowest = FOREACH groups {
  sorted = ORDER loads BY millis DESC, visitor DESC;
  three = LIMIT sorted 3;
  GENERATE FLATTEN(three);
};
STORE slowest INTO 'out1';
"""

SQL = r"""
SELECT page, unnest(max({'millis': millis, 'visitor': visitor}, 3), recursive := true) FROM clicks GROUP BY page;
"""


def query(clicks: pl.LazyFrame) -> pl.LazyFrame:
    slowest = pl.col("millis", "visitor").top_k_by(["millis", "visitor"], k=3)
    return clicks.group_by("page").agg(slowest).explode("millis", "visitor")
