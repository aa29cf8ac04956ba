"""Joins every sale to its customer and writes all the pairs."""

import polars as pl

PIG = r"""
sales = LOAD $sales;
customers = LOAD $customers;
joined = JOIN sales BY customer, customers BY id;
named = FOREACH joined GENERATE sales::id, name, segment, price;
STORE named INTO 'out1';
"""

SQL = r"""
-- Text files have no statistics, and DuckDB would hash the larger side.
SET disabled_optimizers = 'join_order,build_side_probe_side';
SELECT sales.id, name, segment, price FROM sales JOIN customers ON sales.customer = customers.id;
"""


def query(sales: pl.LazyFrame, customers: pl.LazyFrame) -> pl.LazyFrame:
    return sales.join(customers, left_on="customer", right_on="id").select("id", "name", "segment", "price")
