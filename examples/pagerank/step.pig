-- One round of PageRank, from links (source, target) and ranks (page, rank).
%default damping 0.85

by_source = COGROUP ranks BY page INNER, links BY source;
outgoing  = FOREACH by_source GENERATE group AS page, MAX(ranks.rank) AS rank, links.target AS targets;
linking   = FILTER outgoing BY NOT IsEmpty(targets);
shares    = FOREACH linking GENERATE FLATTEN(targets) AS page, rank / COUNT(targets) AS share;

-- A page with no links gives its rank to all pages alike.
everyone = GROUP outgoing ALL;
totals   = FOREACH everyone {
  stuck = FILTER outgoing BY IsEmpty(targets);
  GENERATE COUNT(outgoing) AS pages, (IsEmpty(stuck) ? 0.0 : SUM(stuck.rank)) AS spare;
};

by_target = COGROUP ranks BY page INNER, shares BY page;
updated   = FOREACH by_target {
  received = (IsEmpty(shares) ? 0.0 : SUM(shares.share)) + totals.spare / totals.pages;
  GENERATE group AS page, (1 - $damping) / totals.pages + $damping * received AS rank, MAX(ranks.rank) AS previous;
};
