-- From web servers' logs to sessions, in a folder for each day, and a daily report.
%default logs 'logs/*.log.gz'
%default out 'out'

SET pig.datetime.default.tz 'UTC';
REGISTER 'sessions.mjs' USING javascript AS js;

hits = LOAD '$logs' USING org.apache.pig.piggybank.storage.apachelog.CombinedLogLoader() AS (
  address:chararray, logname, user, time:chararray, method, uri:chararray, protocol,
  status:int, bytes, referrer, agent:chararray);

wanted = FILTER hits BY status < 400 AND NOT LOWER(agent) MATCHES '.*bot.*' AND NOT uri MATCHES '.*\\.(png|css)';
views = FOREACH wanted GENERATE
  address, agent,
  ToUnixTime(ToDate(time, 'dd/MMM/yyyy:HH:mm:ss Z')) AS second,
  REGEX_EXTRACT(uri, '^([^?]*)', 1) AS page;

visitors = GROUP views BY (address, agent);
visits = FOREACH visitors {
  in_order = ORDER views BY second, page;
  GENERATE group.address AS address, FLATTEN(js.cut(in_order));
};
sessions = FOREACH visits GENERATE
  ToString(ToDate(first * 1000), 'yyyy-MM-dd') AS day,
  ToString(ToDate(first * 1000), 'HH:mm:ss') AS start,
  address, last - first AS seconds, views, landing;
STORE sessions INTO '$out/sessions' USING org.apache.pig.piggybank.storage.MultiStorage('$out/sessions', '0');

days = GROUP sessions BY day;
daily = FOREACH days {
  addresses = DISTINCT sessions.address;
  bounces = FILTER sessions BY views == 1;
  GENERATE
    group AS day, COUNT(sessions) AS sessions, COUNT(addresses) AS addresses, SUM(sessions.views) AS views,
    COUNT(bounces) AS bounces, ROUND(AVG(sessions.seconds)) AS mean_seconds;
};
report = ORDER daily BY day;
STORE report INTO '$out/daily'
  USING org.apache.pig.piggybank.storage.CSVExcelStorage(',', 'NO_MULTILINE', 'UNIX', 'WRITE_OUTPUT_HEADER');
