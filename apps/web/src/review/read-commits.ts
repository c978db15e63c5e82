/** By the id of a change, the commit whose diff this page last showed. A decision elsewhere warns if it is about another. */
export const readCommits = new Map<string, string>();
