DEFINE Sessionize datafu.pig.sessions.Sessionize('30m');
DEFINE Quantile datafu.pig.stats.Quantile('0.0', '0.5', '1.0');
DEFINE BagGroup datafu.pig.bags.BagGroup();
visits = LOAD 'visits.tsv' AS (time:chararray, user:chararray, page:chararray, seconds:int);
users = FOREACH (GROUP visits BY user) {
  timed = ORDER visits BY time;
  sorted = ORDER visits BY seconds;
  GENERATE group, Sessionize(timed) AS sessions, Quantile(sorted.seconds) AS spread, BagGroup(timed, timed.page) AS pages;
};
summary = FOREACH users {
  each = sessions.session_id;
  ids = DISTINCT each;
  named = ORDER pages BY group;
  GENERATE group, COUNT(ids) AS sessions, spread, named;
};
ordered = ORDER summary BY group;
DESCRIBE users;
DUMP ordered;
