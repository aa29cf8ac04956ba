"""Sorts whole rows by two keys."""

import polars as pl

SORTED_BY = [6, 0]

PIG = r"""
sales = LOAD $sales;
sorted = ORDER sales BY price DESC, id;
STORE sorted INTO 'out1';
"""

SQL = r"""
SELECT * FROM sales ORDER BY price DESC, id;
"""


def query(sales: pl.LazyFrame) -> pl.LazyFrame:
    return sales.sort("price", "id", descending=[True, False])
