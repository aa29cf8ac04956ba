"""Flattens a bag of maps and looks up keys."""

import polars as pl

PIG = r"""
views = LOAD $page_views;
links = FOREACH views GENERATE visitor, action, info, FLATTEN(links) AS link;
targets = FOREACH links GENERATE visitor, (action == 1 ? info#'c' : link#'b') AS target;
groups = GROUP targets BY visitor;
counts = FOREACH groups GENERATE group, COUNT(targets.target);
STORE counts INTO 'out1';
"""

SQL = r"""
SELECT visitor,
  count(nullif(CASE WHEN action = 1 THEN of_info ELSE regexp_extract(link, '[\[,]b#([^,\]]*)', 1) END, ''))
FROM (
  SELECT visitor, action, regexp_extract(info, '[\[,]c#([^,\]]*)', 1) AS of_info,
    unnest(string_split(links, '),(')) AS link
  FROM page_views
)
GROUP BY visitor;
"""


def query(page_views: pl.LazyFrame) -> pl.LazyFrame:
    links = page_views.select(
        "visitor", "action", pl.col("info").str.extract(r"[\[,]c#([^,\]]*)"), link=pl.col("links").str.split("),(")
    ).explode("link")
    target = pl.when(pl.col("action") == 1).then("info").otherwise(pl.col("link").str.extract(r"[\[,]b#([^,\]]*)"))
    return links.select("visitor", target=target).group_by("visitor").agg(pl.col("target").count())
