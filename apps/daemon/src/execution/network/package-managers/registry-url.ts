/** Gives those of the values that are HTTP addresses, without the parts that can hold a password or token. */
export function registryUrls(...values: unknown[]): URL[] {
  return values.flatMap((value) => {
    if (typeof value !== "string" || !/^https?:\/\//i.test(value) || !URL.canParse(value)) return [];
    const { origin, pathname } = new URL(value);
    return new URL(origin + pathname);
  });
}

/** Some programs append a path to the address as it is, and so need it without a last slash. */
export function withoutLastSlash({ href }: URL): string {
  return href.replace(/\/$/, "");
}
