const LONGEST_PAUSE_SECONDS = 30 * 60;

/** Cuts one visitor's views, in order of time, into sessions. */
export function cut(views) {
  const sessions = [];
  for (const { second, page } of views) {
    const current = sessions.at(-1);
    if (current && second - current.last <= LONGEST_PAUSE_SECONDS) {
      current.last = second;
      current.views++;
    } else {
      sessions.push({ first: second, last: second, views: 1, landing: page });
    }
  }
  return sessions;
}
cut.outputSchema = 'sessions: {(first: long, last: long, views: int, landing: chararray)}';
