"""A script with no schema: fields go by position, and their types come from their use."""

import polars as pl

PIG = r"""
clicks = LOAD '$clicks_file';
slow = FILTER clicks BY $4 > 2000;
loads = FOREACH slow GENERATE $2, $4 / 1000.0;
groups = GROUP loads BY $0;
totals = FOREACH groups GENERATE $0, COUNT($1), AVG($1.$1);
STORE totals INTO 'out1';
"""

SQL = r"""
SELECT page, count(*), avg(millis / 1000) FROM clicks WHERE millis > 2000 GROUP BY page;
"""


def query(clicks: pl.LazyFrame) -> pl.LazyFrame:
    return clicks.filter(pl.col("millis") > 2000).group_by("page").agg(pl.len(), (pl.col("millis") / 1000).mean())
