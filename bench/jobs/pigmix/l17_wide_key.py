"""Groups by twelve fields."""

import polars as pl

PIG = r"""
journeys = LOAD $journeys;
groups = GROUP journeys BY (
  visitor1, action1, seconds1, term1, visitor2, action2, seconds2, term2, visitor3, action3, seconds3, term3
);
totals = FOREACH groups GENERATE FLATTEN(group), SUM(journeys.revenue), AVG(journeys.revenue), COUNT_STAR(journeys);
STORE totals INTO 'out1';
"""

SQL = r"""
SELECT * EXCLUDE (revenue, info, links), sum(revenue), avg(revenue), count(*) FROM journeys GROUP BY ALL;
"""


def query(journeys: pl.LazyFrame) -> pl.LazyFrame:
    keys = [f"{field}{visit}" for visit in (1, 2, 3) for field in ("visitor", "action", "seconds", "term")]
    return journeys.group_by(keys).agg(total=pl.sum("revenue"), mean=pl.mean("revenue"), rows=pl.len())
