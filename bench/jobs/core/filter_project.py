"""Keeps about a fifth of the rows and computes a column."""

import polars as pl

PIG = r"""
sales = LOAD $sales;
large = FILTER sales BY status == 'shipped' AND quantity > 13;
amounts = FOREACH large GENERATE id, customer, day, quantity * price;
STORE amounts INTO 'out1';
"""

SQL = r"""
SELECT id, customer, day, quantity * price FROM sales WHERE status = 'shipped' AND quantity > 13;
"""


def query(sales: pl.LazyFrame) -> pl.LazyFrame:
    large = sales.filter(pl.col("status") == "shipped", pl.col("quantity") > 13)
    return large.select("id", "customer", "day", pl.col("quantity") * pl.col("price"))
