"""Counts each word of a text with a vocabulary of 200,000."""

import polars as pl

PIG = r"""
lines = LOAD $prose;
words = FOREACH lines GENERATE FLATTEN(TOKENIZE(line)) AS word;
groups = GROUP words BY word;
counts = FOREACH groups GENERATE group, COUNT(words);
STORE counts INTO 'out1';
"""

SQL = r"""
SELECT word, count(*) FROM (SELECT unnest(string_split(line, ' ')) AS word FROM prose) GROUP BY word;
"""


def query(prose: pl.LazyFrame) -> pl.LazyFrame:
    return prose.select(word=pl.col("line").str.split(" ")).explode("word").group_by("word").len()
