/** A forge's reply can hold anything, and only a web page's address may become a link. */
export function webAddressOf(text: string | null): string | null {
  if (text === null || !URL.canParse(text)) return null;
  const { protocol, username, href } = new URL(text);
  return /^https?:$/.test(protocol) && username === "" ? href : null;
}
