"""Groups by four fields, nearly unique together."""

import polars as pl

PIG = r"""
views = LOAD $page_views;
groups = GROUP views BY (visitor, term, address, moment);
totals = FOREACH groups GENERATE FLATTEN(group), SUM(views.seconds);
STORE totals INTO 'out1';
"""

SQL = r"""
SELECT visitor, term, address, moment, sum(seconds) FROM page_views GROUP BY ALL;
"""


def query(page_views: pl.LazyFrame) -> pl.LazyFrame:
    return page_views.group_by("visitor", "term", "address", "moment").agg(pl.sum("seconds"))
