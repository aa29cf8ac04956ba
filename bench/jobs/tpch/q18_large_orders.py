"""Joins a filtered aggregate to two tables. Every version reads the line items once."""

import polars as pl

SORTED_BY = [3, 4]

PIG = r"""
customers = LOAD $customer;
orders = LOAD $orders;
items = LOAD $lineitem;
by_order = GROUP items BY l_orderkey;
totals = FOREACH by_order GENERATE group AS id, SUM(items.l_quantity) AS quantity;
large = FILTER totals BY quantity > 250;
placed = JOIN orders BY o_orderkey, large BY id;
joined = JOIN customers BY c_custkey, placed BY o_custkey;
result = FOREACH joined GENERATE c_name, c_custkey, o_orderkey, o_orderdate, o_totalprice, quantity;
sorted = ORDER result BY o_totalprice DESC, o_orderdate;
dearest = LIMIT sorted 100;
STORE dearest INTO 'out1';
"""

SQL = r"""
WITH large AS (SELECT l_orderkey, sum(l_quantity) AS quantity FROM lineitem GROUP BY l_orderkey HAVING quantity > 250)
SELECT c_name, c_custkey, o_orderkey, o_orderdate, o_totalprice, quantity
FROM orders JOIN large ON o_orderkey = l_orderkey JOIN customer ON c_custkey = o_custkey
ORDER BY o_totalprice DESC, o_orderdate LIMIT 100;
"""


def query(customer: pl.LazyFrame, orders: pl.LazyFrame, lineitem: pl.LazyFrame) -> pl.LazyFrame:
    large = lineitem.group_by("l_orderkey").agg(quantity=pl.sum("l_quantity")).filter(pl.col("quantity") > 250)
    return (
        orders.join(large, left_on="o_orderkey", right_on="l_orderkey")
        .join(customer, left_on="o_custkey", right_on="c_custkey")
        .select("c_name", "o_custkey", "o_orderkey", "o_orderdate", "o_totalprice", "quantity")
        .sort("o_totalprice", "o_orderdate", descending=[True, False])
        .head(100)
    )
