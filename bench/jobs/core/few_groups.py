"""Four aggregates over two dozen groups."""

import polars as pl

PIG = r"""
sales = LOAD $sales;
groups = GROUP sales BY (region, status);
totals = FOREACH groups GENERATE FLATTEN(group), COUNT(sales), SUM(sales.quantity), AVG(sales.price), MAX(sales.price);
STORE totals INTO 'out1';
"""

SQL = r"""
SELECT region, status, count(*), sum(quantity), avg(price), max(price) FROM sales GROUP BY region, status;
"""


def query(sales: pl.LazyFrame) -> pl.LazyFrame:
    price = pl.col("price")
    return sales.group_by("region", "status").agg(pl.len(), pl.sum("quantity"), mean=price.mean(), most=price.max())
