"""Distinct pairs of a number and a text, about half as many as the rows."""

import polars as pl

PIG = r"""
sales = LOAD $sales;
pairs = FOREACH sales GENERATE customer, region;
unique = DISTINCT pairs;
STORE unique INTO 'out1';
"""

SQL = r"""
SELECT DISTINCT customer, region FROM sales;
"""


def query(sales: pl.LazyFrame) -> pl.LazyFrame:
    return sales.select("customer", "region").unique()
