"""Finds the visitors who are not registered, with COGROUP."""

import polars as pl

PIG = r"""
views = LOAD $page_views;
people = LOAD $users;
visitors = FOREACH views GENERATE visitor;
names = FOREACH people GENERATE name;
both = COGROUP visitors BY visitor, names BY name;
unmatched = FILTER both BY COUNT(names) == 0;
strangers = FOREACH unmatched GENERATE group;
STORE strangers INTO 'out1';
"""

SQL = r"""
SELECT visitor FROM (SELECT DISTINCT visitor FROM page_views) ANTI JOIN users ON visitor = name;
"""


def query(page_views: pl.LazyFrame, users: pl.LazyFrame) -> pl.LazyFrame:
    return page_views.select("visitor").unique().join(users, left_on="visitor", right_on="name", how="anti")
