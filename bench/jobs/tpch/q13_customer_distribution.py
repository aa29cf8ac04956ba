"""An outer join after a pattern filter, grouped twice."""

import polars as pl

SORTED_BY = [0, 1]
SCALE = 4

PIG = r"""
customers = LOAD $customer;
orders = LOAD $orders;
ordinary = FILTER orders BY NOT o_comment MATCHES '.*special.*requests.*';
joined = JOIN customers BY c_custkey LEFT OUTER, ordinary BY o_custkey;
by_customer = GROUP joined BY c_custkey;
counts = FOREACH by_customer GENERATE COUNT(joined.o_orderkey) AS placed;
by_count = GROUP counts BY placed;
spread = FOREACH by_count GENERATE group AS placed, COUNT(counts) AS people;
sorted = ORDER spread BY people DESC, placed DESC;
STORE sorted INTO 'out1';
"""

SQL = r"""
SELECT placed, count(*) AS people
FROM (
  SELECT count(o_orderkey) AS placed
  FROM customer LEFT JOIN orders ON c_custkey = o_custkey AND o_comment NOT LIKE '%special%requests%'
  GROUP BY c_custkey
)
GROUP BY placed ORDER BY people DESC, placed DESC;
"""


def query(customer: pl.LazyFrame, orders: pl.LazyFrame) -> pl.LazyFrame:
    ordinary = orders.filter(~pl.col("o_comment").str.contains("special.*requests"))
    return (
        customer.join(ordinary, left_on="c_custkey", right_on="o_custkey", how="left")
        .group_by("c_custkey")
        .agg(placed=pl.col("o_orderkey").count())
        .group_by("placed")
        .len()
        .sort("len", "placed", descending=True)
    )
