import ipaddr from "ipaddr.js";

/**
 * False for a loopback, link-local, private, shared or reserved address, however it is written. `own` has this
 * machine's addresses, at which its servers listen too.
 */
export function isPublicAddress(text: string, own: string[]): boolean {
  const address = plainly(text);
  return (
    address.range() === "unicast" && !own.some((each) => plainly(each).toString() === address.toString())
  );
}

/** An IPv6 address that stands for an IPv4 one, mapped or through NAT64, is judged as that. */
function plainly(text: string): ipaddr.IPv4 | ipaddr.IPv6 {
  const address = ipaddr.process(text);
  return address.range() === "rfc6052" ? ipaddr.fromByteArray(address.toByteArray().slice(-4)) : address;
}
