"""Eight aggregates over four groups."""

from datetime import date

import polars as pl

SORTED_BY = [0, 1]

PIG = r"""
items = LOAD $lineitem;
shipped = FILTER items BY l_shipdate <= '1998-09-02';
priced = FOREACH shipped GENERATE l_returnflag, l_linestatus, l_quantity, l_extendedprice, l_discount,
  l_extendedprice * (1 - l_discount) AS net, l_extendedprice * (1 - l_discount) * (1 + l_tax) AS charge;
groups = GROUP priced BY (l_returnflag, l_linestatus);
summary = FOREACH groups GENERATE FLATTEN(group), SUM(priced.l_quantity), SUM(priced.l_extendedprice), SUM(priced.net),
  SUM(priced.charge), AVG(priced.l_quantity), AVG(priced.l_extendedprice), AVG(priced.l_discount), COUNT(priced);
sorted = ORDER summary BY l_returnflag, l_linestatus;
STORE sorted INTO 'out1';
"""

SQL = r"""
SELECT l_returnflag, l_linestatus, sum(l_quantity), sum(l_extendedprice), sum(l_extendedprice * (1 - l_discount)),
  sum(l_extendedprice * (1 - l_discount) * (1 + l_tax)), avg(l_quantity), avg(l_extendedprice), avg(l_discount),
  count(*)
FROM lineitem WHERE l_shipdate <= DATE '1998-09-02'
GROUP BY ALL ORDER BY l_returnflag, l_linestatus;
"""


def query(lineitem: pl.LazyFrame) -> pl.LazyFrame:
    net = pl.col("l_extendedprice") * (1 - pl.col("l_discount"))
    return (
        lineitem.filter(pl.col("l_shipdate") <= date(1998, 9, 2))
        .group_by("l_returnflag", "l_linestatus")
        .agg(
            pl.sum("l_quantity", "l_extendedprice"),
            net.sum().alias("net"),
            (net * (1 + pl.col("l_tax"))).sum().alias("charge"),
            pl.mean("l_quantity", "l_extendedprice", "l_discount").name.prefix("mean_"),
            pl.len(),
        )
        .sort("l_returnflag", "l_linestatus")
    )
