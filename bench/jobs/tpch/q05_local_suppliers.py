"""Joins six tables."""

from datetime import date

import polars as pl

SORTED_BY = [1]

PIG = r"""
regions = LOAD $region;
nations = LOAD $nation;
customers = LOAD $customer;
orders = LOAD $orders;
items = LOAD $lineitem;
suppliers = LOAD $supplier;
asia = FILTER regions BY r_name == 'ASIA';
of_year = FILTER orders BY o_orderdate >= '1994-01-01' AND o_orderdate < '1995-01-01';
countries = JOIN nations BY n_regionkey, asia BY r_regionkey;
buyers = JOIN customers BY c_nationkey, countries BY n_nationkey;
placed = JOIN of_year BY o_custkey, buyers BY c_custkey;
sold = JOIN items BY l_orderkey, placed BY o_orderkey;
domestic = JOIN sold BY (l_suppkey, c_nationkey), suppliers BY (s_suppkey, s_nationkey);
priced = FOREACH domestic GENERATE n_name, l_extendedprice * (1 - l_discount) AS net;
groups = GROUP priced BY n_name;
totals = FOREACH groups GENERATE group, SUM(priced.net) AS revenue;
sorted = ORDER totals BY revenue DESC;
STORE sorted INTO 'out1';
"""

SQL = r"""
-- Text files have no statistics, so the order of the joins and the side to hash are given.
SET disabled_optimizers = 'join_order,build_side_probe_side';
WITH countries AS (FROM nation JOIN region ON n_regionkey = r_regionkey WHERE r_name = 'ASIA'),
buyers AS (FROM customer JOIN countries ON c_nationkey = n_nationkey),
placed AS (
  FROM orders JOIN buyers ON o_custkey = c_custkey
  WHERE o_orderdate >= DATE '1994-01-01' AND o_orderdate < DATE '1995-01-01'
)
SELECT n_name, sum(l_extendedprice * (1 - l_discount)) AS revenue
FROM lineitem JOIN placed ON l_orderkey = o_orderkey
JOIN supplier ON l_suppkey = s_suppkey AND c_nationkey = s_nationkey
GROUP BY n_name ORDER BY revenue DESC;
"""


def query(
    region: pl.LazyFrame,
    nation: pl.LazyFrame,
    customer: pl.LazyFrame,
    orders: pl.LazyFrame,
    lineitem: pl.LazyFrame,
    supplier: pl.LazyFrame,
) -> pl.LazyFrame:
    of_year = orders.filter(pl.col("o_orderdate").is_between(date(1994, 1, 1), date(1995, 1, 1), closed="left"))
    return (
        region.filter(pl.col("r_name") == "ASIA")
        .join(nation, left_on="r_regionkey", right_on="n_regionkey")
        .join(customer, left_on="n_nationkey", right_on="c_nationkey")
        .join(of_year, left_on="c_custkey", right_on="o_custkey")
        .join(lineitem, left_on="o_orderkey", right_on="l_orderkey")
        .join(supplier, left_on=["l_suppkey", "n_nationkey"], right_on=["s_suppkey", "s_nationkey"])
        .group_by("n_name")
        .agg(revenue=(pl.col("l_extendedprice") * (1 - pl.col("l_discount"))).sum())
        .sort("revenue", descending=True)
    )
