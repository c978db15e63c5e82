export const STORE_URL_HINT =
  "like postgres://USER:PASSWORD@HOST:PORT/DATABASE, with special characters percent-encoded";

/** `HOST:PORT/DATABASE`, which is all of the URL that may be shown. Null if it is not a store's URL. */
export function describeStoreUrl(text: string): string | null {
  if (!/^postgres(ql)?:\/\//.test(text) || !URL.canParse(text)) return null;
  const { host, pathname, search, searchParams, hash } = new URL(text);
  // After a bare /, ? or # in a password, its parts would pass for the host and the database.
  if (`${pathname}${search}`.includes("@") || hash !== "") return null;
  const server = searchParams.get("host") ?? host;
  return server !== "" && pathname.length > 1 ? `${server}${pathname}` : null;
}
