"""A count and a sum for each of a million products."""

import polars as pl

PIG = r"""
sales = LOAD $sales;
groups = GROUP sales BY product;
totals = FOREACH groups GENERATE group, COUNT(sales), SUM(sales.price);
STORE totals INTO 'out1';
"""

SQL = r"""
SELECT product, count(*), sum(price) FROM sales GROUP BY product;
"""


def query(sales: pl.LazyFrame) -> pl.LazyFrame:
    return sales.group_by("product").agg(pl.len(), pl.sum("price"))
