"""Joins three filtered tables and keeps the ten largest groups."""

from datetime import date

import polars as pl

SORTED_BY = [1, 2]

PIG = r"""
customers = LOAD $customer;
orders = LOAD $orders;
items = LOAD $lineitem;
builders = FILTER customers BY c_mktsegment == 'BUILDING';
placed = FILTER orders BY o_orderdate < '1995-03-15';
unshipped = FILTER items BY l_shipdate > '1995-03-15';
wanted = JOIN builders BY c_custkey, placed BY o_custkey;
joined = JOIN wanted BY o_orderkey, unshipped BY l_orderkey;
priced = FOREACH joined GENERATE l_orderkey AS id, o_orderdate AS day, o_shippriority AS priority,
  l_extendedprice * (1 - l_discount) AS net;
groups = GROUP priced BY (id, day, priority);
totals = FOREACH groups GENERATE group.id, SUM(priced.net) AS revenue, group.day AS day, group.priority;
sorted = ORDER totals BY revenue DESC, day;
largest = LIMIT sorted 10;
STORE largest INTO 'out1';
"""

SQL = r"""
SELECT l_orderkey, sum(l_extendedprice * (1 - l_discount)) AS revenue, o_orderdate, o_shippriority
FROM customer JOIN orders ON c_custkey = o_custkey JOIN lineitem ON o_orderkey = l_orderkey
WHERE c_mktsegment = 'BUILDING' AND o_orderdate < DATE '1995-03-15' AND l_shipdate > DATE '1995-03-15'
GROUP BY ALL ORDER BY revenue DESC, o_orderdate LIMIT 10;
"""


def query(customer: pl.LazyFrame, orders: pl.LazyFrame, lineitem: pl.LazyFrame) -> pl.LazyFrame:
    day = date(1995, 3, 15)
    return (
        customer.filter(pl.col("c_mktsegment") == "BUILDING")
        .join(orders.filter(pl.col("o_orderdate") < day), left_on="c_custkey", right_on="o_custkey")
        .join(lineitem.filter(pl.col("l_shipdate") > day), left_on="o_orderkey", right_on="l_orderkey")
        .group_by("o_orderkey", "o_orderdate", "o_shippriority")
        .agg(revenue=(pl.col("l_extendedprice") * (1 - pl.col("l_discount"))).sum())
        .select("o_orderkey", "revenue", "o_orderdate", "o_shippriority")
        .sort("revenue", "o_orderdate", descending=[True, False])
        .head(10)
    )
