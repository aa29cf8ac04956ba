export const COVERED_ELSEWHERE: Readonly<Record<string, string>> = {};
